// The machine checks beside textlint. Both look for the same words; moai runs all its other checks too.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { loadRubric } from '../src/review/rubric.ts';
import { cli } from '../tests/support/command.ts';
import { putDraft, technicalArticleOf } from './drafts.ts';
import { type Figure, ms, type Process, sideBySide, timeProcess } from './measure.ts';
import { mb, peakMemory } from './peak-memory.ts';
import { installPeer } from './peers.ts';
import { newProject, plainEnv, put } from './scratch.ts';
import { importArticles } from './stocked.ts';

const peerVersion = '15.8.0';
const rule = '@textlint-rule/textlint-rule-pattern';
const japaneseBans = ['革命的', '業界最高', 'いかがでしたか'];

/** Gives both tools one list of words, and returns the arguments that start textlint. */
function banInBoth(root: string): string[] {
  const ban = [...loadRubric(root, 'rubrics/blog.md').checks.ban, ...japaneseBans];
  put(root, 'rubrics/blog.md', `---\nchecks: ${JSON.stringify({ ban })}\n---\n`);
  const patterns = ban.map(word => ({ pattern: `/${word}/i`, message: `"${word}" is banned.` }));
  put(root, '.textlintrc.json', JSON.stringify({ rules: { [rule]: { patterns } } }));
  return [join(installPeer('textlint', peerVersion, `${rule}@2.0.3`), 'bin/textlint.js')];
}

/** Also warms the tool. One that had missed the words would be quick for nothing. */
function requireFindings(args: string[], { cwd, env }: Process, wanted: number): void {
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  const found = stdout.match(/is banned/g)?.length ?? 0;
  if (found !== wanted) throw new Error(`${args[0]} found ${found} of ${wanted} banned words.\n${stderr}`);
}

export async function* benchCheck(): AsyncIterable<Figure> {
  const project = { ...(await newProject(plainEnv())), exits: 1 };
  const textlint = banInBoth(project.cwd);
  const drafts = Array.from({ length: 200 }, (_, seed) => {
    const ending = seed % 2 === 0 ? 'It is a game-changer.' : 'いかがでしたか。';
    return putDraft(project.cwd, seed, `${technicalArticleOf(seed, 9000)}\n${ending}\n`);
  });
  const floor = await peakMemory(['-e', '0'], { ...project, exits: 0 });
  const cases = [
    { what: 'one English article', files: drafts.slice(0, 1), rounds: 5 },
    { what: 'one Japanese article', files: drafts.slice(1, 2), rounds: 5 },
    { what: '200 articles', files: drafts, rounds: 3 },
    { what: '200 articles, each also compared with 200 published', files: drafts, rounds: 1, published: 200 },
  ];
  for (const { what, files, rounds, published } of cases) {
    if (published) await importArticles(project, published);
    const [own, theirs] = [
      [cli, 'check', ...files],
      [...textlint, ...files],
    ];
    for (const args of [own, theirs]) requireFindings(args, project, files.length);
    const { moai, peer, bare } = await sideBySide(rounds, {
      moai: () => timeProcess(process.execPath, own, project),
      peer: () => timeProcess(process.execPath, theirs, project),
      bare: () => timeProcess(process.execPath, ['-e', '0'], { ...project, exits: 0 }),
    });
    yield {
      what: `\`check\`, ${what}`,
      moai: `${ms(moai)} (${(peer / moai).toFixed(1)}x as fast)`,
      beside: `textlint ${peerVersion}: ${ms(peer)}; node -e 0: ${ms(bare)}`,
      target: { is: '5x as fast', met: moai * 5 <= peer },
    };
    const [held, peerHeld] = [await peakMemory(own, project), await peakMemory(theirs, project)];
    yield {
      what: `Peak memory, ${what}`,
      moai: `${mb(held)} (${(held / peerHeld).toFixed(2)})`,
      beside: `textlint: ${mb(peerHeld)}; node -e 0: ${mb(floor)}`,
      target: { is: 'under 1/3', met: held * 3 < peerHeld },
    };
  }
}
