timezone: Europe/Berlin

content:
  blog:
    rubric: rubrics/blog.md
    skill: write-blog
    publish:
      - { to: git, remote: origin, branch: main, path: content/posts }
  post:
    rubric: rubrics/post.md
    skill: write-post
    publish:
      # Put your own server here. Add slots: ["09:00", "17:30"] to post only at those times.
      - { to: mastodon, url: "https://mastodon.example", perDay: 2 }
