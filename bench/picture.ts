// Draws docs/console.svg from the real console: "npm run picture". The critic's words are scripted.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IBufferCell } from '@xterm/headless';
import { openProject } from '../src/project/open-project.ts';
import { cli } from '../tests/support/command.ts';
import { type Seed, seedItems } from '../tests/support/seed.ts';
import { openTerminal, type Terminal } from '../tests/support/terminal.ts';
import { plainEnv, removeScratch, scratchFolder, timeMoai } from './scratch.ts';

const cell = { width: 8.4, height: 18 };
const margin = 12;
const [paper, ink] = ['#1b1e24', '#d5d9e0'];
const palette = ['#1b1e24', '#f07880', '#9bcf86', '#e5c07b', '#6cb2f2', '#d08ce6', '#62c5d1', '#d5d9e0'];

const text = `---
title: Faster builds with a shared cache
---

We moved the build cache off each machine and onto one server.

Our builds now finish ten times sooner, and nobody waits for a warm CAS.
`;

const seeds: Seed[] = [
  { title: 'A smaller install', stage: 'published', type: 'post' },
  { title: 'Find the commit that broke it with git bisect', stage: 'published' },
  { title: 'JavaScript で文字数を正しく数える', stage: 'waiting' },
  {
    title: 'Faster builds with a shared cache',
    stage: 'quarantined',
    text,
    repairs: [text.replace('onto one', 'onto a single'), text],
    findings: [
      {
        item: 'sources',
        message: 'No source for this figure. Say how it was measured.',
        quote: 'ten times sooner',
        line: 7,
      },
      { item: 'style', message: 'The term is never explained.', quote: 'a warm CAS', line: 7 },
    ],
  },
  { title: 'Release day', stage: 'waiting', type: 'post' },
  { title: 'no-cache does not mean "do not cache"', stage: 'published' },
];

const escaped = (characters: string) => characters.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function styleOf(found: IBufferCell): string {
  const colour = (found.isFgPalette() && palette[found.getFgColor() % 8]) || ink;
  return `fill="${colour}"${found.isBold() ? ' font-weight="bold"' : ''}${found.isDim() ? ' opacity=".55"' : ''}`;
}

/** Each character is placed by itself, so that columns line up in any font. */
function rowOf({ emulator }: Terminal, row: number): string {
  const runs: { style: string; characters: string; xs: string[] }[] = [];
  const y = margin + row * cell.height;
  let highlighted = 0;
  for (let column = 0; column < emulator.cols; column++) {
    const found = emulator.buffer.active.getLine(row)?.getCell(column);
    if (found?.isInverse()) highlighted = column + 1;
    if (!found?.getChars().trim()) continue;
    const style = styleOf(found);
    if (runs.at(-1)?.style !== style) runs.push({ style, characters: '', xs: [] });
    const run = runs.at(-1);
    run?.xs.push((margin + column * cell.width).toFixed(1));
    if (run) run.characters += escaped(found.getChars());
  }
  const bar = `<rect x="${margin}" y="${y}" width="${highlighted * cell.width}" height="${cell.height}" fill="#394150"/>`;
  const texts = runs.map(
    run => `<text y="${y + 14}" x="${run.xs.join(' ')}" ${run.style}>${run.characters}</text>`,
  );
  return (highlighted > 0 ? bar : '') + texts.join('');
}

function svgOf(terminal: Terminal): string {
  const { cols, rows } = terminal.emulator;
  const size = `width="${cols * cell.width + 2 * margin}" height="${rows * cell.height + 2 * margin}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">`,
    `<title>The moai console</title><rect ${size} rx="8" fill="${paper}"/>`,
    ...Array.from({ length: rows }, (_, row) => rowOf(terminal, row)),
    '</svg>\n',
  ].join('\n');
}

async function drawPicture(): Promise<void> {
  const place = { cwd: join(scratchFolder(), 'my-blog'), env: plainEnv() };
  mkdirSync(place.cwd);
  await timeMoai(['init', '--yes'], place);
  const project = openProject(place.cwd, place.env);
  await seedItems({ ...project, actor: 'you' }, seeds);
  await project.store.close();

  const terminal = openTerminal(process.execPath, [cli], { ...place, columns: 100, rows: 26 });
  await terminal.shows('runner: idle');
  terminal.type('jj');
  await terminal.shows('never explained');
  writeFileSync(join(import.meta.dirname, '../../docs/console.svg'), svgOf(terminal));
  await terminal.close();
  removeScratch();
}

await drawPicture();
