import type { Finding } from '../../pipeline/finding.ts';

const quoted = /"([^"]+)"|“([^“”]+)”|「((?:[^「」]|「[^「」]*」)+)」|『([^『』]+)』|`([^`]+)`/g;

/** A quote that opens the finding and is set off from the rest. It may hold quotation marks of its own. */
const leadingQuote = /^(?:"(.+?)"|“(.+?)”|「(.+?)」|`(.+?)`)(?: [-–—]+ | ?[:：—] ?)(?=\S)/;

/** Words in quotation marks from here on are the critic's, not the draft's. */
const suggestion =
  /\b(?:fix|suggest(?:ion|ed fix)?)\** ?[:：]|(?:^|[.;] )(?:suggest|add|write|say|use|try|consider)\b|(?:修正|改善)案|(?:提案|修正)[:：]|→|->/i;

const name = String.raw`[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)*`;
const asciiName = String.raw`[a-z_][\w-]*(?:\.[\w-]+)*`;
const usualFields = [
  'title',
  'description',
  'date',
  'tags',
  'topics',
  'categories',
  'slug',
  'author',
  'emoji',
];
const usualField = usualFields.join('|');
const labelledField = new RegExp(
  `^(?:missing )?field ?[:：] ?\`?(${name})\`?(?: [-–—]+ | ?[:：] ?)(?=\\S)`,
  'iu',
);

// A field narrows the repair to itself, so "a source is missing" must not be read as one.
const fieldMentions = [
  String.raw`(?<![\w./-])(meta\.${asciiName})`,
  `\\b(?:missing (?:front.matter )?field:? |field: |field (?=\`))\`?(?!(?:in|from|for|of)\\b)(${asciiName})`,
  `[\`"](${asciiName})[\`"] ?(?:field|フィールド)`,
  `(?:^missing:? |front.matter (?:has no|lacks|is missing) )[\`"]?(${usualField})[\`"]?(?: ?[.,;:(]|$| in (?:the )?front)`,
  `(?:^|フロントマター[のに] ?)[\`"]?(${usualField})[\`"]?(?: is (?:missing|empty)| ?が(?:ありません|ない|空|未設定))`,
].map(source => new RegExp(source, 'i'));

const innerOf = (match: RegExpMatchArray): string => match.slice(1).find(Boolean) ?? '';

const withoutQuotes = (text: string): string => text.replace(quoted, span => ' '.repeat(span.length));

/** The part that says what is wrong. */
function complaintIn(text: string): string {
  const start = withoutQuotes(text).search(suggestion);
  return start > 0 ? text.slice(0, start + 1) : text;
}

function fieldIn(text: string): string | undefined {
  // A field's name in the middle of quoted prose is the draft speaking.
  const own = complaintIn(text).replace(quoted, span => (span.includes(' ') ? ' ' : span));
  const field = fieldMentions.map(mention => mention.exec(own)?.[1]).find(Boolean);
  // "Title is missing" owes its capital to the sentence.
  return usualFields.find(usual => usual === field?.toLowerCase()) ?? field;
}

function takeQuote(text: string, field: string | undefined): { message: string; quote?: string } {
  const leading = leadingQuote.exec(text);
  const inner = leading && innerOf(leading);
  // In `"a" and "b": …` the marks belong to two quotes.
  if (leading && inner && inner !== field && !/^[^"“「`]*(?:\S"(?: |$)|[”」])/.test(inner)) {
    return { message: text.slice(leading[0].length), quote: inner };
  }
  const match = [...complaintIn(text).matchAll(quoted)].find(match => innerOf(match) !== field);
  if (!match) return { message: text };
  const before = text.slice(0, match.index).trimEnd();
  const after = text.slice(match.index + match[0].length);
  // Cut only a quote that stands between sentences: one that is part of a sentence would leave it broken.
  const standsApart =
    /(?:^|[.:：。—–]| -)$/.test(before) && /^(?:[.。]?$|[.。]? [\p{Lu}\p{Lo}])/u.test(after);
  const rest =
    `${before.replace(/ ?[:：—–-]$/, after.length > 1 ? '.' : '')} ${after.replace(/^[.。]? ?/, '')}`.trim();
  return { message: standsApart && rest ? rest : text, quote: innerOf(match) };
}

/** What follows `[item]`, with its line, field and quote picked out. */
export function parseFinding(item: string, words: string): Finding {
  const text = words.replace(/\s+/g, ' ').trim();
  const line = /^line (\d{1,7}): (?=\S)/i.exec(text);
  const afterLine = text.slice(line?.[0].length);
  const labelled = labelledField.exec(afterLine);
  const rest = afterLine.slice(labelled?.[0].length);
  const field = labelled?.[1] ?? fieldIn(rest);
  return {
    item,
    ...takeQuote(rest, field),
    ...(line && { line: Number(line[1]) }),
    ...(field && { field }),
  };
}
