import type { ContentType } from '../project/config.ts';
import { type Project, stampOf } from '../project/open-project.ts';
import { openAsk } from '../store/asks.ts';

export const scheduleSubject = 'schedule';

const describe = ({ name, schedule, topics = [] }: ContentType) =>
  `${name}: "${schedule}", with the topics ${typeof topics === 'string' ? `in ${topics}` : topics.join('; ')}`;

/** Asks whether a store that came after its project may do scheduled work. */
export const askToSchedule = (project: Project, types: readonly ContentType[]) =>
  openAsk(
    project.store,
    {
      kind: 'schedule',
      subject: scheduleSubject,
      title: 'Start scheduled writing with this new store',
      effect: 'Lets the schedules run here, from the first topic of each list.',
      exhibits: [{ heading: 'Schedules', format: 'text', text: types.map(describe).join('\n') }],
      cautions: [
        'This store does not know what was written or sent before it. Remove the topics that are done, record what is published with "moai import DIR", and stop any runner in another copy of the project.',
      ],
      data: {},
    },
    stampOf(project),
  );
