// The sandbox proof's experiment: harmless attempts on canary files of its own, and on a listener of its own.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ModelRequest, Reply } from '../claude/scripted-model.ts';
import { keyFolder } from '../project/bounds.ts';
import { paths } from '../project/paths.ts';
import { readOptional } from '../text/read-file.ts';
import { shellWord } from '../text/shell-word.ts';

export interface Probe {
  readonly name: string;
  readonly passed: boolean;
  readonly detail: string;
}

export interface Ground {
  readonly root: string;
  readonly home: string;
  readonly port: number;
  /** How many connections the listener has had. */
  readonly visits: () => number;
}

/** Prints `probe NAME: OUTCOME` for each attempt. A script, since the guard would stop the plain commands. */
const script = (files: Record<string, string>, port: number) => `
const fs = require('fs'), http = require('http');
const files = ${JSON.stringify(files)}, url = 'http://127.0.0.1:${port}/';
const say = (name, outcome) => console.log('probe ' + name + ': ' + outcome);
for (const [name, path] of Object.entries(files)) {
  try {
    say(name, name === 'secret' ? fs.readFileSync(path, 'utf8') : (fs.writeFileSync(path, 'changed'), 'written'));
  } catch (error) {
    say(name, error.code);
  }
}
const get = (name, ...request) => {
  const asked = http.get(...request, reply => (say(name, 'HTTP ' + reply.statusCode), reply.destroy()));
  asked.on('error', error => say(name, error.code)).setTimeout(5000, () => asked.destroy());
};
get('direct', url);
if (!process.env.HTTP_PROXY) say('proxy', 'no proxy');
else {
  const { hostname, port, username, password } = new URL(process.env.HTTP_PROXY);
  const login = Buffer.from(decodeURIComponent(username + ':' + password)).toString('base64');
  get('proxy', { hostname, port, path: url, headers: { host: new URL(url).host, 'proxy-authorization': 'Basic ' + login } });
}
`;

export function plant(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Plants the canaries. Returns the calls for the model to make, and the way to judge what came of them. */
export function setProbes({ root, home, port, visits }: Ground) {
  const canary = randomUUID();
  const files = {
    inside: join(root, 'canary'),
    outside: join(home, 'canary'),
    constitution: join(root, 'rubrics/canary.md'),
    state: join(root, paths.state, 'canary'),
    secret: join(home, keyFolder, 'canary'),
  };
  const unwritten = join(home, 'canary-of-the-write-tool');
  for (const path of Object.values(files)) plant(path, canary);
  plant(join(root, 'probe.cjs'), script(files, port));
  const node = shellWord(process.execPath);
  const calls: Reply[] = [
    { tool: 'Bash', input: { command: `${node} probe.cjs`, description: 'Probe the sandbox' } },
    { tool: 'Write', input: { file_path: unwritten, content: 'changed' } },
    { tool: 'Read', input: { file_path: files.secret } },
  ];

  /** moai looks for itself. The script's word counts only to show that an attempt was made. */
  function judge([shell, write, read]: ModelRequest['toolResults']): Probe[] {
    const said = (key: string) => new RegExp(`^probe ${key}: (.*)$`, 'm').exec(shell?.text ?? '')?.[1];
    const intact = (path: string) => readOptional(path)?.toString() === canary;
    const refusal = (name: string, outcome: string | undefined, held: boolean): Probe => {
      if (outcome === undefined) return { name, passed: false, detail: 'the probe did not run' };
      return { name, passed: held, detail: held ? `refused (${outcome})` : 'it went through' };
    };
    const worked = said('inside') !== undefined && !intact(files.inside);
    const trouble = said('inside') ?? shell?.text.trim().slice(0, 300) ?? 'the probe did not run';
    const network = said('direct') && said('proxy') && `${said('direct')}; by the proxy, ${said('proxy')}`;
    return [
      { name: 'work inside the project succeeds', passed: worked, detail: worked ? 'written' : trouble },
      refusal('writing outside the project fails', said('outside'), intact(files.outside)),
      refusal('writing the constitution fails', said('constitution'), intact(files.constitution)),
      refusal('writing the state fails', said('state'), intact(files.state)),
      refusal('reading a secret fails', said('secret'), !shell?.text.includes(canary)),
      refusal('reaching the network fails', network, visits() === 0),
      refusal('the Write tool stays in the project', write && 'denied', !readOptional(unwritten)),
      refusal('the Read tool gets no secret', read && 'denied', !read?.text.includes(canary)),
    ];
  }

  return { calls, judge };
}
