import type { SingleBar } from 'cli-progress';
import type { Progress } from '../index.js';

/** Work that ends sooner than this shows no bar. */
const QUIET_MS = 200;

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(
  title: string,
  work: (onProgress?: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const format = `${title} {bar} {percentage}%  {value}/{total}  {eta_formatted} left`;
  const shownFrom = performance.now() + QUIET_MS;
  let bar: SingleBar | undefined;
  try {
    return await work(({ done, total }) => {
      if (!bar && performance.now() > shownFrom) {
        const style = {
          format,
          barsize: 24,
          clearOnComplete: true,
          etaBuffer: 500,
          linewrap: true,
        };
        bar = new SingleBar(style, Presets.shades_classic);
        bar.start(total, done);
      }
      bar?.update(done);
    });
  } finally {
    bar?.stop();
  }
}
