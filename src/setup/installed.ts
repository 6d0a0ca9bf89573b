// The record of what init added, so that uninit takes back that and nothing else.
import { join } from 'node:path';
import * as z from 'zod';
import { badInput } from '../errors.ts';
import { paths } from '../project/paths.ts';
import { readOptional } from '../text/read-file.ts';
import { type PlannedFile, planContent } from './planned-file.ts';

const keyPath = z.array(z.string());

/** It holds no copy of a settings file, since one may hold a key. */
const settingsAdditions = z.object({
  rules: z.array(z.object({ list: z.enum(['deny', 'ask']), rule: z.string() })),
  /** Lists and objects that moai made, or found empty and written as `was`. */
  opened: z.array(z.object({ path: keyPath, was: z.string().optional() })),
  mode: z.object({ wrote: z.string(), was: z.string().optional() }).optional(),
});

const lineAdditions = z.object({
  lines: z.array(z.string()),
  was: z.enum(['missing', 'unterminated', 'terminated']),
});

/** Files are named from the project's root. */
const record = z.object({
  scope: z.enum(['local', 'user']),
  /** The hash of each file that init created. */
  files: z.record(z.string(), z.string()),
  folders: z.array(z.string()),
  /** workflow.yaml, as init found or made it. */
  workflow: z.object({ text: z.string(), created: z.boolean() }).optional(),
  lines: z.record(z.string(), lineAdditions),
  settings: z.record(z.string(), settingsAdditions),
});

export type SettingsAdditions = z.infer<typeof settingsAdditions>;
export type LineAdditions = z.infer<typeof lineAdditions>;
export type Installed = z.infer<typeof record>;

export const nothingInstalled: Installed = {
  scope: 'local',
  files: {},
  folders: [],
  lines: {},
  settings: {},
};

export function readInstalled(root: string): Installed | undefined {
  const path = join(root, paths.installed);
  const bytes = readOptional(path);
  try {
    return bytes && record.parse(JSON.parse(bytes.toString()));
  } catch (error) {
    throw badInput(
      `${path}, the record of what moai added, is damaged. Delete it, then run "moai init".`,
      error,
    );
  }
}

export const planInstalled = (root: string, installed: Installed): PlannedFile =>
  planContent(root, paths.installed, `${JSON.stringify(record.parse(installed), null, 1)}\n`);
