const { contextBridge, ipcRenderer } = require('electron');

contextBridge.exposeInMainWorld('shapes', {
  /** @type {(query: unknown, template: unknown) => Promise<unknown>} */
  compare: (query, template) => ipcRenderer.invoke('compare', query, template),
});
