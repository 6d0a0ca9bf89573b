import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';
import { type Reply, startScriptedModel } from '../../src/claude/scripted-model.ts';
import { needsSandbox } from './needs.ts';
import { scratch, writeFiles } from './scratch.ts';
import { unprivilegedUser } from './unprivileged.ts';

/** An ordinary user's project that asks for fully-autonomous. It has no proof yet. */
export async function openAutonomous(context: Pick<TestContext, 'skip'>, files: Record<string, string> = {}) {
  needsSandbox(context);
  let steps: Reply[] = [];
  const model = await startScriptedModel(
    ({ tools }) => (tools.length > 0 && steps.shift()) || { text: 'Done.' },
  );
  onTestFinished(() => model.close());
  const user = unprivilegedUser(model.url);
  const root = scratch(files);
  const moai = (...args: string[]) => user.moai(root, ...args);
  await user.start(root, 'git', 'init', '-q').ended;
  await moai('init', '--yes', '--autonomy-tier', 'fully-autonomous');
  return {
    user,
    root,
    model,
    moai,
    json: async (...args: string[]) => JSON.parse((await moai(...args, '--json')).stdout),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    write: (more: Record<string, string>) => writeFiles(root, more),
    play(...next: Reply[]) {
      steps = next;
    },
    code: () => user.script(root, join(import.meta.dirname, 'run-coder.ts')),
    results: () =>
      model.requests.findLast(({ tools }) => tools.length > 0)?.toolResults.map(({ text }) => text) ?? [],
  };
}
