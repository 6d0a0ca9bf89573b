import type { Tier } from '../policy/tiers.ts';
import type { Config } from '../project/config.ts';

export const workflowTemplate = (tier: Tier) => `workflow:
  # semi-auto, automatic or fully-autonomous. "moai tier" shows the one in force and changes it.
  autonomy_tier: ${tier}
`;

export const pipelineTemplate = (
  agent: Config['agent'],
  checks: readonly string[],
  blogFolder: string,
  hosts: readonly string[],
) => `# yaml-language-server: $schema=./pipeline.schema.json
# How drafts are reviewed, and where they go. Paths start at the project's root.

# claude: your own Claude Code reviews and repairs drafts.
# none:   machine checks only, with you as the critic.
agent: ${agent}

# Commands that must pass before an agent's commit, such as "npm test". A blog may have none.
checks: [${checks.map(check => JSON.stringify(check)).join(', ')}]

# The only hosts that agents can reach from the sandbox.
sandbox:
  hosts:
${hosts.map(host => `    - ${host}\n`).join('') || '    # - example.com\n'}
# Variables that no agent or outside check gets, beyond well-known publishing credentials.
secrets: []

# One entry for each kind of draft: moai submit FILE --type post
content:
  blog:
    rubric: rubrics/blog.md
    # What writes a draft for: moai write TOPIC
    skill: write-blog
    # To write without being asked, give topics (a list, or a file with one on each line) and a cron line.
    # topics: topics.md
    # schedule: "0 9 * * mon,thu"
    # backlog: 3  # writing pauses while this many items wait unpublished
    # tier:   a PASS waits for you at semi-auto, and is published at the higher tiers.
    # always: a PASS waits for you at every tier.
    approval: tier
    # Your site's content folder goes here. Keep your drafts outside it.
    publish:
      - { to: folder, path: ${blogFolder} }
  post:
    rubric: rubrics/post.md
    skill: write-post
    approval: tier
    publish:
      - { to: folder, path: published/post }

# What the critic may take as true.
facts: rubrics/facts.md

# Schedules and the daily budget follow this zone. Without it, they follow this machine's.
# timezone: Asia/Tokyo

# Where you hear of a quarantine, a request or a pause. "env" names the variable that holds the address.
notify:
  # - { to: slack, env: SLACK_WEBHOOK_URL }  # or discord, or ntfy
  # - { to: command, run: [./notify.sh] }    # gets JSON on its standard input

# The lines below show the defaults. Remove the "# " from a line to change it.

# What prepares a SPEC's own clone, such as npm ci.
# setup: []

# A profile (high, medium or low) picks a model for each role: writer, critic, fixer, planner, auditor, coder and syncer.
# Effort is low, medium, high, xhigh or max.
models:
  # profile: medium
  # critic: { model: sonnet, effort: high }
  # fixer: { model: sonnet, effort: medium }

limits:
  # turns: 20            # model turns in one launch
  # seconds: 900         # how long one launch may take
  # silenceSeconds: 300  # how long one launch may print nothing
  # launchUsd: 2         # what one launch may cost
  # coder: { turns: 300, seconds: 7200, silenceSeconds: 900, launchUsd: 10 }  # the same, for a SPEC's run
  # dailyUsd: 20         # what all launches may cost in a day
`;
