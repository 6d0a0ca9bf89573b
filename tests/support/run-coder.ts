// One unattended agent in the current folder, for a test that must run it as another user.
import { runCoder } from '../../src/agents/coder.ts';
import { openProject } from '../../src/project/open-project.ts';

const project = openProject(process.cwd(), process.env);
const limits = { turns: 30, seconds: 100, silenceSeconds: 60, launchUsd: 20 };

runCoder(
  { project, cwd: project.root, prompt: 'Do the work.' },
  { env: process.env, model: { model: 'sonnet', effort: 'low' }, limits },
)
  .then(outcome => console.log(JSON.stringify(outcome)))
  .finally(() => project.store.close());
