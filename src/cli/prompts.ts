import { confirm, input, select } from '@inquirer/prompts';
import { cannotDo } from '../errors.ts';

/** Results go to stdout, so questions do not. */
const context = { output: process.stderr };

const cancelled = () => cannotDo('Cancelled. Nothing was written.');

const isCtrlC = (error: unknown) => error instanceof Error && error.name === 'ExitPromptError';

const answerTo = <Answer>(prompt: Promise<Answer>) =>
  prompt.catch(error => {
    throw isCtrlC(error) ? cancelled() : error;
  });

export const choose = <const Value>(
  message: string,
  choices: readonly { value: Value; name?: string; description?: string }[],
  preset?: Value,
): Promise<Value> => answerTo(select({ message, choices, default: preset }, context));

export const agree = (message: string, preset: boolean): Promise<boolean> =>
  answerTo(confirm({ message, default: preset }, context));

export const fillIn = (message: string, validate: (text: string) => true | string): Promise<string> =>
  answerTo(input({ message, validate }, context));

/** Throws unless the person agrees. */
export async function confirmFirst(message: string, preset: boolean): Promise<void> {
  if (!(await agree(message, preset))) throw cancelled();
}

/** For something extra, where Ctrl-C is only a no. */
export const offer = (message: string): Promise<boolean> =>
  confirm({ message }, context).catch(error => {
    if (isCtrlC(error)) return false;
    throw error;
  });
