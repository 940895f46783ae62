// Electron itself is not run: its processes are played by a stand-in, and its window by Chromium.
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blob, posed } from '../support/figures.js';
import { asSvg, linkPackages } from '../support/samples.js';
import { root, runNode, scratch } from '../support/scratch.js';

const folder = join(root, 'examples/electron');
const executablePath = '/usr/bin/chromium';

class Port extends EventEmitter {
  postMessage(message, ports = []) {
    const data = structuredClone(message);
    setImmediate(() => this.other.emit('message', { data, ports }));
  }
  start() {}
  close() {}
}

class MessageChannelMain {
  port1 = new Port();
  port2 = Object.assign(new Port(), { other: this.port1 });
  constructor() {
    this.port1.other = this.port2;
  }
}

/** Starts the app, and gives what its preload script shows to the page. */
async function start() {
  const [handlers, world, utility] = [{}, {}, new MessageChannelMain()];
  let [preferences, forked] = [];
  vi.doMock('electron', () => ({
    app: { whenReady: async () => {} },
    ipcMain: { handle: (name, handler) => Object.assign(handlers, { [name]: handler }) },
    utilityProcess: {
      fork(path) {
        process.parentPort = utility.port2;
        forked = import(path);
        return utility.port1;
      },
    },
    MessageChannelMain,
    BrowserWindow: class {
      constructor({ webPreferences }) {
        preferences = webPreferences;
      }
      loadFile() {}
    },
  }));
  await import('../../examples/electron/main.js');
  await forked;
  expect(preferences).toMatchObject({ contextIsolation: true, sandbox: true });
  const contextBridge = { exposeInMainWorld: (name, api) => Object.assign(world, { [name]: api }) };
  const ipcRenderer = {
    invoke: async (name, ...args) =>
      structuredClone(await handlers[name]({}, ...structuredClone(args))),
  };
  runInNewContext(readFileSync(preferences.preload, 'utf8'), {
    require: () => ({ contextBridge, ipcRenderer }),
  });
  return world;
}

test.skipIf(!existsSync(executablePath))(
  'two pictures go from the page to the utility process, and a distance comes back',
  async () => {
    const { shapes } = await start();
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.exposeFunction('compare', async (...pictures) => {
      const { distance, problem } = await shapes.compare(...pictures);
      return { distance, problem };
    });
    await page.addInitScript('window.shapes = { compare }');
    await page.goto(pathToFileURL(join(folder, 'index.html')).href);
    const shown = async (pattern, ...outlines) => {
      for (const [at, name] of ['Query', 'Template'].entries()) {
        const buffer = await sharp(Buffer.from(asSvg(outlines[at])))
          .resize(160)
          .png()
          .toBuffer();
        await page.getByLabel(name).setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
      }
      await page.getByRole('button', { name: 'Compare' }).click();
      await expect
        .poll(() => page.locator('output').textContent(), { timeout: 30_000 })
        .toMatch(pattern);
    };
    await shown(/^Distance: 0.0/, blob(1), posed(blob(1), { angle: 2 }));
    await shown(/blank/, blob(1), []);
  },
);

test("the app agrees with Electron's type declarations", () => {
  const files = ['main.js', 'worker.js', 'preload.cjs'];
  const compilerOptions = {
    checkJs: true,
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    types: ['electron'],
  };
  const at = scratch({
    ...Object.fromEntries(
      [...files, 'package.json'].map((name) => [name, readFileSync(join(folder, name))]),
    ),
    'tsconfig.json': JSON.stringify({ compilerOptions, files }),
  });
  linkPackages(at, 'electron');
  expect(runNode([join(root, 'node_modules/typescript/bin/tsc'), '-p', at()])).toMatchObject({
    status: 0,
    stdout: '',
  });
});
