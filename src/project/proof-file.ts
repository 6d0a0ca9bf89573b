// The record of the last sandbox proof, signed with a key that the sandbox hides.
import { createHmac, randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { homeOf } from '../claude/settings-file.ts';
import { readOptional } from '../text/read-file.ts';
import type { Obstacle } from '../workspace/sandbox-support.ts';
import { keyFolder } from './bounds.ts';
import { paths } from './paths.ts';
import type { Facts } from './proof-facts.ts';
import { replaceFile } from './replace-file.ts';

export interface Proof {
  readonly facts: Facts;
  /** Claude Code's. A wrapper script stays the same when it changes. */
  readonly version: string;
  readonly at: string;
  readonly failure?: Obstacle;
}

const keyPath = (env: NodeJS.ProcessEnv) => join(homeOf(env), keyFolder, 'proof');

const signatureOf = (key: Buffer, root: string, proof: Proof) =>
  createHmac('sha256', key)
    .update(JSON.stringify([root, proof]))
    .digest('hex');

/** Undefined unless this user's moai wrote it, for this project. */
export function readProof(root: string, env: NodeJS.ProcessEnv): Proof | undefined {
  try {
    const { proof, signature } = JSON.parse(String(readOptional(join(root, paths.proof))));
    const key = readOptional(keyPath(env));
    return key?.length && signature === signatureOf(key, root, proof) ? proof : undefined;
  } catch {
    // Whatever is wrong with it, it proves nothing, and the next proof replaces it.
    return undefined;
  }
}

function ownKey(env: NodeJS.ProcessEnv): Buffer {
  const path = keyPath(env);
  const saved = readOptional(path);
  if (saved?.length) return saved;
  const key = randomBytes(32);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, key);
  return key;
}

export function writeProof(root: string, env: NodeJS.ProcessEnv, proof: Proof): void {
  const signed = { proof, signature: signatureOf(ownKey(env), root, proof) };
  replaceFile(join(root, paths.proof), Buffer.from(`${JSON.stringify(signed, null, 2)}\n`));
}
