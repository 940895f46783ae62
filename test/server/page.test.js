import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ShapeIndex } from '../../dist/index.js';
import { blob, LETTER_F, posed, specimens } from '../support/figures.js';
import { asCsv } from '../support/scratch.js';
import { served } from '../support/server.js';

const executablePath = '/usr/bin/chromium';

describe.skipIf(!existsSync(executablePath))('the page, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  }, 60_000);
  afterAll(() => browser?.close());

  async function open(tab, options, width = 1100) {
    const { url } = await served(options);
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${url}/#${tab}`);
    const view = page.locator(`[data-view=${tab}]`);
    const says = (pattern) => view.locator('.verdict', { hasText: pattern }).waitFor();
    return {
      page,
      view,
      says,
      captions: () => view.locator('.results figcaption').allTextContents(),
    };
  }

  async function drag(page, canvas, points) {
    const { x, y } = await canvas.boundingBox();
    await page.mouse.move(x + points[0][0], y + points[0][1]);
    await page.mouse.down();
    for (const [dx, dy] of points) await page.mouse.move(x + dx, y + dy);
    await page.mouse.up();
  }

  test('compares samples, two dropped files, and a drawing', async () => {
    const { page, view, says, captions } = await open('compare');
    await says(/The same .*mirrored/);
    const texts = [LETTER_F, posed(LETTER_F, { angle: 1 })].map(asCsv);
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const text of contents) transfer.items.add(new File([text], '<i>.csv'));
      return transfer;
    }, texts);
    await view.locator('.slot').first().dispatchEvent('drop', { dataTransfer });
    await says(/The same outline/);
    await view.getByLabel('Method').selectOption('combined');
    await says(/by fused/);
    expect(await captions()).toEqual([
      expect.stringContaining('Matches'),
      'After the affine fit',
      'After the thin-plate fit',
    ]);
    await drag(
      page,
      view.locator('.slot canvas').first(),
      posed(blob(1, 30), { scale: 50, shift: [200, 95] }),
    );
    await says(/Unrelated/);
    await view
      .locator('[type=file]')
      .first()
      .setInputFiles({ name: 'bad.csv', mimeType: 'text/csv', buffer: Buffer.from('1,2') });
    await says(/did not work/);
  });

  test('asks for the token, and shows the nearest shapes with their names as text, on a phone', async () => {
    const index = await ShapeIndex.open();
    onTestFinished(() => index.close());
    await index.add(
      specimens(3).map((shape) => ({ ...shape, name: `<img src=x>/${shape.name}`.repeat(5) })),
    );
    const { page, view, says, captions } = await open('search', { index, token: 'secret' }, 360);
    await page.getByLabel('token').fill('secret');
    await page.keyboard.press('Enter');
    await says(/3 nearest of 3/);
    expect(await captions()).toEqual(Array(3).fill(expect.stringContaining('<img src=x>')));
    expect(await view.locator('img').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('registers two scans, and turns the result', async () => {
    const { page, view, says } = await open('register');
    await says(/The sets fit/);
    const canvas = view.locator('.results canvas').last();
    const before = await canvas.screenshot();
    await drag(page, canvas, [
      [100, 100],
      [180, 120],
    ]);
    expect((await canvas.screenshot()).equals(before)).toBe(false);
  });
});
