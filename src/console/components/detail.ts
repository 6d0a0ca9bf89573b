import { titleOf as itemTitle } from '../../pipeline/item.ts';
import { type Area, viewOf } from '../draw/document.ts';
import { filled, joined, type Line, lineWidth, rule, span } from '../draw/line.ts';
import { stageTones } from '../draw/theme.ts';
import { layoutOf } from '../layout.ts';
import { panes } from '../panes.ts';
import type { State } from '../state.ts';
import { documentOf, type SectionName, sectionNames, sections } from '../views/sections.ts';

function sectionTabs(current: SectionName, room: number): Line {
  const tab = (name: SectionName) =>
    name === current ? [span(`[${sections[name].title}]`, 'heading')] : [span(sections[name].title, 'faint')];
  const all = joined(sectionNames.map(tab), span(' '));
  return lineWidth(all) < room ? all : tab(current);
}

function titleOf({ data, sheet, opened, pane }: State, width: number): Line {
  if (!data) return [span('This project cannot be shown', 'bad')];
  if (sheet) return [span(sheet.title, 'strong')];
  if (data.page) return [span(panes[pane].title, 'strong')];
  const { ask } = data;
  if (ask)
    return [span(`${ask.id} `, 'strong'), span(`${ask.kind} `, 'attention'), span(ask.title, 'strong')];
  const item = data.subject?.item;
  if (!item) return [];
  return [
    ...(opened ? [...sectionTabs(opened.section, width - 30), span(' ─ ', 'faint')] : []),
    span(`${item.request?.id ?? item.id} `, 'strong'),
    span(`${item.stage} `, stageTones[item.stage]),
    span(itemTitle(item), 'strong'),
  ];
}

/** The document in view, under its rule. */
export function detailLines(state: State, area: Area): string[] {
  const { lines, note } = viewOf(documentOf(state), area, state.scroll);
  // Beside a list, the arrows move the cursor, so the detail has keys of its own.
  const how = note.endsWith('↓') && layoutOf(state).list && !state.prompt ? 'J K scroll · ' : '';
  return [
    rule(titleOf(state, area.width), area.width, how + note),
    ...filled(lines, area.width, area.height),
  ];
}
