import { readFileSync, writeFileSync } from 'node:fs';

/** Takes each escape whole, so that a backslash before a character is not left before its code. */
const escapeOrWide = /\\?([^\0-\x7f])|\\./gs;

/** @type {(found: string, wide?: string) => string} */
const byCode = (found, wide) => (wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}` : found);

/**
 * Rewrites a bundle in ASCII, which Node reads without decoding and holds in half the memory. esbuild leaves other
 * characters in comments and regular expressions, where a code means the same, and in tagged templates, where it
 * does not: build with those lowered.
 * @param {string} file
 */
export const keepToAscii = file =>
  writeFileSync(file, readFileSync(file, 'utf8').replace(escapeOrWide, byCode));
