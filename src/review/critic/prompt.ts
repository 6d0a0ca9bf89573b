import type { AgentFile } from '../../claude/agent-file.ts';
import type { Launch } from '../../claude/launch-arguments.ts';
import type { Image } from '../../pipeline/bundle.ts';
import type { Draft } from '../draft.ts';
import { section, sectionRule, standardSections } from '../prompt-section.ts';
import type { Rubric } from '../rubric.ts';
import { presentImages } from './images.ts';

interface Published {
  /** Some or all of the titles. */
  readonly titles: readonly string[];
  readonly total: number;
  readonly nearest: readonly { readonly title: string; readonly text: string }[];
}

/** All that a critic is given. */
export interface CriticMaterial {
  readonly critic: AgentFile;
  readonly rubric: Rubric;
  readonly facts: string;
  readonly draft: Draft;
  readonly images: readonly Image[];
  readonly published: Published;
  /** For a SPEC: the sections that take the place of what is published and of the metadata. */
  readonly background?: readonly string[];
}

const languages = { en: 'English', ja: 'Japanese' } as const satisfies Record<Rubric['language'], string>;

const verdictFormat = (language: Rubric['language']) => `# Verdict format
This replaces any other report format. Judge the draft against the rubric. ${sectionRule}
If every rubric item holds, reply with this line alone:
RESULT: PASS
Otherwise reply with one line per finding, in these forms:
RESULT: FAIL
[rubric item] "short exact quote from the draft" - what is wrong. Fix: your suggestion
[rubric item] field: meta.hypothesis - what is missing or wrong. Fix: your suggestion
A field is a front-matter key, or meta.KEY in the metadata. Write findings in ${languages[language]}; leave "RESULT", "field:" and "Fix:" as they are. Write nothing before the RESULT line.`;

/** Grep and Glob add 4 kB to every request. They earn that only when the files are too long to read whole. */
const searchableBytes = 50_000;

function presentPublished({ titles, total, nearest }: Published, canRead: boolean) {
  const files = new Map<string, string>();
  if (total === 0) return { sections: ['Nothing has been published yet.'], files };
  const index = titles.map(title => title.replace(/\s+/g, ' ')).join('\n');
  const texts = nearest.map(({ title, text }, position) => {
    if (!canRead) return section('published-text', text, title);
    const file = `published-${position + 1}.md`;
    files.set(file, text);
    return `A published text near to this draft, ${JSON.stringify(title)}, is in the file ${file}.`;
  });
  return { sections: [section('published-titles', index, `${titles.length} of ${total}`), ...texts], files };
}

function toolsFor(files: ReadonlyMap<string, string | Buffer>, critic: AgentFile): readonly string[] {
  if (files.size === 0) return [];
  const textBytes = [...files.values()].reduce(
    (sum, file) => sum + (typeof file === 'string' ? file.length : 0),
    0,
  );
  return textBytes > searchableBytes ? critic.tools : ['Read'];
}

/** The critic's whole world. The work goes inline, so that a review is one request. */
export function criticPrompt({
  critic,
  rubric,
  facts,
  draft,
  images,
  published,
  background,
}: CriticMaterial): Launch {
  const canRead = critic.tools.includes('Read');
  const earlier = presentPublished(published, canRead);
  const pictures = presentImages(images, canRead);
  const files = new Map<string, string | Buffer>([...earlier.files, ...pictures.files]);
  const metadata =
    draft.metaText === undefined
      ? 'The draft has no internal metadata.'
      : section('metadata', draft.metaText);
  const text = [
    ...standardSections(rubric, facts),
    ...(background ?? [...earlier.sections, metadata]),
    section('draft', draft.text, draft.name),
  ].join('\n\n');
  return {
    systemPrompt: `${critic.prompt}\n\n${verdictFormat(rubric.language)}`,
    message: [{ type: 'text', text }, ...pictures.blocks, { type: 'text', text: 'Give your verdict.' }],
    tools: toolsFor(files, critic),
    files,
  };
}
