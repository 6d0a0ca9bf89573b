import { fieldOf } from '../input/edit-field.ts';
import { withType } from './choose-type.ts';
import { done } from './on-screen.ts';

export const writeTopic = withType('Write which type?', (controls, project, type) => {
  const onEnter = async (topic: string) => {
    const { queueTopic, describeTopic } = await import('../../operator/write.ts');
    done(controls, describeTopic(await queueTopic(project, topic, type)));
  };
  const question = `Write about what${type ? `, as ${type}` : ''}?`;
  controls.set({ prompt: { kind: 'ask', question, verb: 'write', field: fieldOf(), onEnter } });
});
