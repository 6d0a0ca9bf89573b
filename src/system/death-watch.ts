import { type ChildProcess, spawn } from 'node:child_process';

// `read` returns when its pipe closes, which the system sees to however moai dies.
const script = 'read _; kill -s TERM -- "$1"; sleep 1; kill -s KILL -- "$1"; rm -rf -- "$2"';

/** If moai dies, this ends a process or, given a negative id, its group, and removes a folder. Kill it to call it off. */
export const startDeathWatch = (target: number, scratch: string): ChildProcess =>
  spawn('/bin/sh', ['-c', script, 'moai-watcher', String(target), scratch], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
