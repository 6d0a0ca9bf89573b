# The sample project. It uses no model: machine checks run, and you are the critic.
# To have your own Claude Code review and repair drafts, change "none" to "claude".
agent: none

content:
  blog:
    rubric: rubrics/blog.md
    publish:
      - { to: folder, path: published/blog }
  blog-ja:
    rubric: rubrics/ja/blog.md
    publish:
      - { to: folder, path: published/blog-ja }
  post:
    rubric: rubrics/post.md
    publish:
      - { to: folder, path: published/post }
  # This rubric has no body, so a note needs no critic. It still waits for your approval.
  note:
    rubric: rubrics/note.md
    approval: always
    publish:
      - { to: folder, path: published/note }
