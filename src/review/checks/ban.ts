import { findWord } from '../prose/find-words.ts';
import { passagesOf } from '../prose/passages.ts';
import type { Check } from './fault.ts';

export const ban: Check = ({ draft, rubric }) =>
  rubric.checks.ban.flatMap(word =>
    passagesOf(draft).flatMap(({ source, placeOf }) =>
      findWord(source, word).map(span => ({
        en: `"${word}" is banned. Say it another way.`,
        ja: `「${word}」は使えません。別の表現にしてください。`,
        ...placeOf(span),
      })),
    ),
  );
