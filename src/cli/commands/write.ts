import { describeTopic, queueTopic } from '../../operator/write.ts';
import { runnerHint } from '../next-move.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

export const write = (words: string[], flags: Flags & { readonly type?: string }) =>
  withProject(async project => {
    const intake = await queueTopic(project, words.join(' '), flags.type);
    const { outcome, item } = intake;
    const hint = await runnerHint(project);
    report(flags, [{ id: item.id, outcome, stage: item.stage }], () => [describeTopic(intake), hint]);
  });
