import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, type TestContext, test } from 'vitest';
import { paths } from '../../src/project/paths.ts';
import { openBrowser } from '../../src/web/open-browser.ts';
import { needs, needsSandbox } from '../support/needs.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { realisticSeeds } from '../support/seed.ts';
import { unprivilegedUser } from '../support/unprivileged.ts';
import { addressOf, newSite, serve } from './served.ts';

let browser: Browser | undefined;
afterAll(() => browser?.close());

async function open(context: TestContext, url: string, options: Parameters<Browser['newPage']>[0] = {}) {
  browser ??= await chromium.launch({
    executablePath: needs(context, 'chromium'),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const requested: string[] = [];
  const complaints: string[] = [];
  page.on('request', request => requested.push(request.url()));
  page.on('pageerror', error => complaints.push(error.message));
  page.on('console', message => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(url);
  return { page, requested, complaints };
}

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const shows = (page: Page, text: string) => expect.poll(() => page.innerText('body')).toContain(text);

test('by keyboard alone, an operator raises the tier, stops everything and resumes', async context => {
  const site = await newSite();
  const { url, token, port } = await serve(site);
  const { page, requested, complaints } = await open(context, url);
  await shows(page, 'No drafts yet');
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect.poll(() => button(page, 'automatic').getAttribute('aria-pressed')).toBe('true');

  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  expect(await button(page, 'fully-autonomous').isDisabled()).toBe(true);
  await shows(page, 'Not available: ');

  for (const key of ['Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Space']) await page.keyboard.press(key);
  await shows(page, 'The kill switch is on');
  expect(await site.status()).toMatchObject({ killed: { all: false }, tier: { requested: 'automatic' } });
  await page.keyboard.press('Space');
  await button(page, 'Kill switch').waitFor();
  expect((await site.status()).killed).toBeUndefined();

  expect(page.url()).not.toContain(token);
  await page.reload();
  await shows(page, 'No drafts yet');
  expect(requested.filter(address => !address.startsWith(`http://127.0.0.1:${port}/`))).toEqual([]);
  expect(complaints).toEqual([]);
});

test('the private file that the browser is given leads to the page', async context => {
  const { url } = await serve(await newSite());
  const temporary = scratch({ 'xdg-open': '#!/bin/sh\necho "$1" > "$0.given"\n' });
  chmodSync(join(temporary, 'xdg-open'), 0o755);
  symlinkSync('xdg-open', join(temporary, 'open'));
  onTestFinished(openBrowser(url, { PATH: temporary }, () => {}));
  const given = () =>
    readFileSync(join(temporary, process.platform === 'darwin' ? 'open.given' : 'xdg-open.given'), 'utf8');
  await expect.poll(given).toContain('\n');
  const { page } = await open(context, `file://${given().trim()}`);
  await shows(page, 'No drafts yet');
});

test('a double click on the kill switch leaves it on', async context => {
  const site = await newSite();
  const { page, requested } = await open(context, (await serve(site)).url);
  await button(page, 'Kill switch').hover();
  await page.mouse.down();
  await page.mouse.up();
  await button(page, 'Resume').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect((await site.status()).killed).toBeDefined();
  expect(requested.filter(address => address.endsWith('/resume'))).toEqual([]);
});

test('the lists are live and paged, show titles as text, and fit a phone', async context => {
  const site = await newSite(realisticSeeds(45));
  const { page, complaints } = await open(context, (await serve(site)).url, {
    viewport: { width: 320, height: 640 },
  });
  await shows(page, '1–20 of 45');
  const title = `<img src=x onerror=alert(1)>${'W'.repeat(90)}`;
  await site.add([{ title: `${title}\u202e`, stage: 'waiting' }]);
  for (const name of ['Items', 'Waiting for you']) {
    await expect.poll(() => page.getByRole('region', { name }).innerText()).toContain(`${title}<U+202E>`);
  }
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  await button(page, 'Next').click();
  await button(page, 'Next').click();
  await shows(page, '41–46 of 46');
  expect(await button(page, 'Next').isDisabled()).toBe(true);
  expect(complaints).toEqual([]);
});

test('the page follows the light or dark setting', async context => {
  const { page } = await open(context, (await serve(await newSite())).url, { colorScheme: 'light' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  expect(await background()).toBe('rgb(246, 245, 241)');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).toBe('rgb(19, 23, 22)');
});

test('a missing token, a damaged store and a lost connection are errors, not empty lists', async context => {
  const site = await newSite([{ title: 'Faster builds', stage: 'waiting' }]);
  const { url, port, stop } = await serve(site);
  const { page } = await open(context, `http://127.0.0.1:${port}/`);
  await shows(page, 'The token is missing');
  await page.goto(url);
  await shows(page, 'Faster builds');
  writeFiles(site.root, { [paths.store]: 'not a store'.repeat(1000) });
  await shows(page, 'is damaged');
  expect(await page.innerText('body')).not.toMatch(/Faster builds|No drafts|Nothing waits/);
  await stop();
  await shows(page, 'No answer from moai');
  expect(await page.getByRole('button').count()).toBe(0);
});

test('the button runs the proof, and only then can fully-autonomous be chosen', async context => {
  needsSandbox(context);
  const user = unprivilegedUser();
  const root = scratch();
  await user.moai(root, 'init', '--yes');
  const { output } = user.startMoai(root, 'web', '--port', '0', '--no-open', '--json');
  const { page } = await open(context, (await addressOf(output)).url);
  await shows(page, 'it needs a sandbox proof');
  expect(await button(page, 'fully-autonomous').isDisabled()).toBe(true);
  await button(page, 'Run the proof').click();
  await page.getByRole('progressbar').waitFor();
  await shows(page, 'Proven on this machine');
  await button(page, 'fully-autonomous').click();
  await expect.poll(() => button(page, 'fully-autonomous').getAttribute('aria-pressed')).toBe('true');
  expect(JSON.parse((await user.moai(root, 'tier', '--json')).stdout).tier).toBe('fully-autonomous');
});
