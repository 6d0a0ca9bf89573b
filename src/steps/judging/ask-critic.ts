import { runCritic } from '../../agents/critic.ts';
import type { AgentFile } from '../../claude/agent-file.ts';
import { withoutSecrets } from '../../review/checks/secrets.ts';
import { locateFindings } from '../../review/critic/locate-quote.ts';
import type { Verdict } from '../../review/critic/parse-verdict.ts';
import { type Article, latestTitles } from '../../store/articles.ts';
import { type Launch, paidLaunch } from '../paid-launch.ts';
import type { Subject } from './subject.ts';

const titlesShown = 100;

export interface Question extends Subject, Pick<Launch, 'config' | 'job' | 'signal' | 'onActivity'> {
  readonly critic: AgentFile;
  readonly facts: string;
  readonly nearest: readonly Article[];
}

export async function askCritic(question: Question): Promise<{ verdict: Verdict; costUsd: number }> {
  const { project, critic, rubric, facts, draft, bundle, article, spec } = question;
  const nearest = question.nearest.map(({ title, prose }) => ({ title, text: prose }));
  const published = {
    ...(await latestTitles(project.store, titlesShown, article, question.isLater)),
    nearest,
  };
  const { value, costUsd } = await paidLaunch(
    { ...question, role: spec ? 'auditor' : 'critic', bytes: bundle.draft.length },
    options =>
      runCritic(
        { critic, rubric, facts, draft, images: bundle.images, published, background: spec?.background },
        options,
      ),
  );
  if (value.result === 'PASS') return { verdict: value, costUsd };
  if (value.result === 'UNREADABLE') {
    return { verdict: { ...value, reason: `The critic's verdict is unreadable: ${value.reason}` }, costUsd };
  }
  const findings = withoutSecrets(locateFindings(draft.text, value.findings), draft);
  return { verdict: { ...value, findings }, costUsd };
}
