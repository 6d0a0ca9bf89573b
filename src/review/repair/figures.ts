/** A number as a text states it. */
export interface Figure {
  readonly written: string;
  /** The same for 1,500, 1.5k and 千五百. */
  readonly value: string;
  /** The same for %, percent and パーセント. Empty where there is none. */
  readonly unit: string;
  /** False for what may be only a word, such as "one" or the 一 of 一般. */
  readonly isCertain: boolean;
}

/** Each unit's spellings. */
const units = [
  '%|percent|per cent|パーセント|割',
  'x|×|times|-fold|倍',
  'ms|milliseconds?|ミリ秒',
  's|secs?|seconds?|秒',
  'min|mins|minutes?|分',
  'h|hrs?|hours?|時間',
  'days?|日',
  'weeks?|週間?',
  'months?|[かヶカケヵ]月',
  'years?|年',
  '円|yen|jpy|¥',
  'usd|dollars?|ドル|\\$',
  'eur|euros?|ユーロ|€',
  'gbp|ポンド|£',
  ...['kb', 'mb', 'gb', 'tb', 'kg', 'km'],
].map(spellings => ({ spellings, pattern: new RegExp(`^(?:${spellings})$`) }));

/** These show that kanji are a number, but say no more than the English noun after a number does. */
const counters = '[人名件個回社台本枚歳]';

const words = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const kanji = '〇一二三四五六七八九';
const multiples: Record<string, number> = { 十: 10, 百: 100, 千: 1000, hundred: 100 };
const scales: Record<string, number> = {
  万: 1e4,
  億: 1e8,
  兆: 1e12,
  k: 1e3,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};

const digits = String.raw`\d+(?:,\d{3}(?!\d))*(?:\.\d+)*`;
const scaleWord = '(?:hundred|thousand|million|billion|trillion)';
const word = `(?:${[...words, ...tens].join('|')}|${scaleWord})(?![a-z])`;
const japanese = `[${kanji}十百千万億兆]`;
const number = [
  String.raw`(?<![a-uw-z\d_]|[a-z]v)${digits}(?:[十百千万億兆]+(?:${digits})?){0,8}(?:(?:k| ?${scaleWord})(?![a-z]))?`,
  `${japanese}{1,24}`,
  `(?<![a-z])${word}(?:[ -]${word}){0,8}`,
].join('|');
const anyUnit = units.map(({ spellings }) => spellings).join('|');
const figures = new RegExp(`([$¥€£])?(${number})(?:[ -]?(${anyUnit}|${counters})(?!(?<=[a-z])[a-z]))?`, 'gi');
const parts = new RegExp(String.raw`[\d.]+|[${kanji}]+|[a-z]+|[十百千万億兆]`, 'g');
const idioms = /^(?:十二?分|一[人分日回本名]|万[一人歳]|one[ -](?:day|second))$/;

function plainValue(part: string): number {
  if (words.includes(part)) return words.indexOf(part);
  if (tens.includes(part)) return 20 + 10 * tens.indexOf(part);
  return Number([...part].map(digit => (kanji.includes(digit) ? kanji.indexOf(digit) : digit)).join(''));
}

function amountOf(numeral: string): number {
  let [total, group, pending] = [0, 0, 0];
  for (const part of numeral.replaceAll(',', '').match(parts) ?? []) {
    const [multiple, scale] = [multiples[part], scales[part]];
    if (multiple) [group, pending] = [group + (pending || 1) * multiple, 0];
    else if (scale) [total, group, pending] = [total + (group + pending || 1) * scale, 0, 0];
    else pending += plainValue(part);
  }
  return total + group + pending;
}

function figureOf(match: RegExpExecArray): Figure {
  const [lowered = '', currency, numeral = '', suffix] = Array.from(match, part => part?.toLowerCase());
  const amount = amountOf(numeral) * (suffix === '割' ? 10 : 1);
  const isDate =
    (suffix === '年' && amount > 1000) || (suffix === '日' && match.input[match.index - 1] === '月');
  const isLarge = numeral.length > 1 && /[十百千万億兆]|[ -](?:hun|thou|[mb]ill)/.test(numeral);
  return {
    written: match[0],
    // A version such as 1.2.3 has no amount.
    value: amount < 1e15 ? String(Number(amount.toPrecision(15))) : numeral,
    unit: isDate
      ? ''
      : (units.find(({ pattern }) => pattern.test(currency ?? suffix ?? ''))?.spellings ?? ''),
    isCertain: /\d/.test(numeral) || ((suffix !== undefined || isLarge) && !idioms.test(lowered)),
  };
}

/** Every number in a text whose width is already folded. */
export const figuresIn = (text: string): Figure[] => Array.from(text.matchAll(figures), figureOf);
