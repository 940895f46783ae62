// The main process only passes messages between the window and the utility process.
import { once } from 'node:events';
import { join } from 'node:path';
import { app, BrowserWindow, ipcMain, MessageChannelMain, utilityProcess } from 'electron';

const here = import.meta.dirname;

// Electron is not ready until this module has run to its end, so there is no top-level await.
app.whenReady().then(() => {
  const worker = utilityProcess.fork(join(here, 'worker.js'));
  worker.on('exit', () => app.quit());
  ipcMain.handle('compare', async (_, query, template) => {
    const { port1, port2 } = new MessageChannelMain();
    worker.postMessage({ query, template }, [port2]);
    port1.start();
    const [{ data }] = await once(port1, 'message');
    port1.close();
    return data;
  });
  const webPreferences = {
    contextIsolation: true,
    sandbox: true,
    preload: join(here, 'preload.cjs'),
  };
  new BrowserWindow({ webPreferences }).loadFile('index.html');
});
