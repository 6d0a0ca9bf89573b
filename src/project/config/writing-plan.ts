// A content type's topics and schedule, as pipeline.yaml gives them.
import { resolve } from 'node:path';
import { Cron } from 'croner';
import * as z from 'zod';
import { messageOf } from '../../errors.ts';
import { decode } from '../../text/decode.ts';
import { readRequired } from '../../text/read-file.ts';

export interface WritingPlan {
  /** The topics, or the file that lists them. */
  readonly topics?: string | readonly string[];
  /** Cron, in the project's time zone. */
  readonly schedule?: string;
  /** How many items of the type may wait unpublished before scheduled writing pauses. */
  readonly backlog?: number;
}

/** The first firing after a moment. */
export const firingAfter = (schedule: string, at: number, timezone?: string): number | undefined =>
  new Cron(schedule, { timezone, mode: '5-part' }).nextRun(new Date(at))?.getTime();

const cronForm = 'Give minute, hour, day, month and weekday, as in "0 9 * * mon-fri".';

function cronFault(schedule: string): string | undefined {
  // With a colon, croner would read it as one date.
  if (schedule.includes(':') || !/^@\w+$|^\S+( \S+){4}$/.test(schedule)) return cronForm;
  try {
    return firingAfter(schedule, 0) === undefined ? 'That day never comes. Choose another.' : undefined;
  } catch (error) {
    return `${messageOf(error).replace(/^CronPattern: |\.$/g, '')}. ${cronForm}`;
  }
}

const text = () => z.string().trim().min(1);

export const writingPlanShape = () => ({
  topics: z.preprocess(
    value => (value === null ? [] : value),
    z
      .union(
        [text(), z.array(text())],
        'Give a list of topics, or the path of a file that has one on each line.',
      )
      .optional(),
  ),
  schedule: text()
    .overwrite(given => given.normalize('NFKC').replace(/\s+/g, ' '))
    .superRefine((schedule, context) => {
      const message = cronFault(schedule);
      if (message) context.addIssue({ code: 'custom', message });
    })
    .optional(),
  backlog: z.int().positive().optional(),
});

/** In a file, each line is a topic, with or without a list mark. Headings, comments and ticked boxes are none. */
export function readTopics(root: string, { topics = [] }: WritingPlan): readonly string[] {
  if (typeof topics !== 'string') return topics;
  const bytes = readRequired(resolve(root, topics), {
    label: topics,
    limit: { bytes: 2 ** 20, name: '1 MB' },
  });
  return decode(bytes, topics)
    .replace(/<!--.*?(?:-->|$)/gs, '')
    .split(/[\r\n]+/)
    .map(line => line.trim().replace(/^(?:(?:[-*+]|\d+[.)])(?:\s+|$)|[・•]\s*)(?:\[ \]\s*)?/, ''))
    .filter(line => !/^(?:[-=*_]*$|[#＃]+(?:\s|$)|\[x\])/i.test(line));
}
