import { fieldOf } from '../input/edit-field.ts';
import { withType } from './choose-type.ts';
import { done, onProject } from './on-screen.ts';

const load = () => import('../../operator/write.ts');

const askForTopic = withType('Write which type?', (controls, project, type) => {
  const onEnter = async (topic: string) => {
    const { queueTopic, describeTopic } = await load();
    done(controls, describeTopic(await queueTopic(project, topic, type)));
  };
  const question = `Write about what${type ? `, as ${type}` : ''}?`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'write', field: fieldOf(), onEnter } });
});

/** With no writer, it says so before anyone types a topic. */
export const writeTopic = onProject(async (controls, { project }) => {
  (await load()).requireWriter(project);
  await askForTopic(controls);
});
