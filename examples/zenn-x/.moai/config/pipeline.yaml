timezone: Asia/Tokyo

content:
  blog:
    rubric: rubrics/blog.md
    skill: write-blog
    topics: topics.md
    schedule: "0 6 * * tue"
    publish:
      # Zenn deploys what is pushed to the branch that is linked to it.
      - { to: git, remote: origin, branch: main, path: articles, perDay: 1 }
  post:
    rubric: rubrics/post.md
    skill: write-post
    publish:
      - { to: x, perDay: 3, gapMinutes: 120 }
