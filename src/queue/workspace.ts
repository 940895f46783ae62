// A folder that one run has to itself, and that a later run takes over if this one dies.
import { lstat, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { inFile } from '../support/in-file.js';

const claimed = new Set<string>();

function isAlive(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

export class Workspace {
  readonly path: string;

  private constructor(path: string) {
    this.path = path;
  }

  /** The first of `base`-0, `base`-1, ... that no live run has. */
  static claim(base: string): Promise<Workspace> {
    return inFile(base, async () => {
      for (let slot = 0; ; slot++) {
        const workspace = new Workspace(resolve(`${base}-${slot}`));
        if (claimed.has(workspace.path)) continue;
        claimed.add(workspace.path);
        let taken = false;
        try {
          taken = await workspace.#take();
        } finally {
          if (!taken) claimed.delete(workspace.path);
        }
        if (taken) return workspace;
      }
    });
  }

  /** Keeps the folder for a later run, or else removes it. */
  async leave(keep: boolean): Promise<void> {
    await rm(keep ? this.#mark : this.path, { recursive: true, force: true });
    claimed.delete(this.path);
  }

  get #mark(): string {
    return join(this.path, `${process.pid}.pid`);
  }

  /** Marks first and looks second, so that two runs never both find it free. */
  async #take(): Promise<boolean> {
    await mkdir(this.path, { mode: 0o700 }).catch(
      (error) => error.code === 'EEXIST' || Promise.reject(error),
    );
    const found = await lstat(this.path);
    if (!found.isDirectory() || found.uid !== (process.getuid?.() ?? found.uid)) return false;
    await writeFile(this.#mark, '');
    const marks = (await readdir(this.path)).filter((name) => name.endsWith('.pid'));
    if (!marks.some((name) => isAlive(Number.parseInt(name, 10)))) return true;
    await rm(this.#mark, { force: true });
    return false;
  }
}
