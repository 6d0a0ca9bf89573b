import { fileRules } from './files.ts';
import { gitRules } from './git.ts';
import { machineRules } from './machine.ts';
import { operatorRules } from './operator.ts';
import type { Rule } from './rule.ts';
import { secretRules } from './secrets.ts';
import { unclearRules } from './unclear.ts';

/** The same at every tier. Among rules with one decision, the first that matches gives the reason. */
export const defaultRules: readonly Rule[] = [
  ...operatorRules,
  ...gitRules,
  ...machineRules,
  ...fileRules,
  ...secretRules,
  ...unclearRules,
];
