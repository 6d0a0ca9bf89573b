import { hook } from './commands/hook.ts';

const [event = '', project] = process.argv.slice(3).filter(arg => arg !== '--json');

void hook(event, project);
