// The files that one run of a command reads and writes.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { crossesItself } from '../geometry/polygon.js';
import {
  PointSet,
  type ReadOptions,
  readPoints,
  readShape,
  readShapes,
  type Shape,
  ShapefitError,
  Transform,
} from '../index.js';
import { openSource, readPointsOrShape } from '../io/read-file.js';
import { loadSharp } from '../io/sharp.js';
import { bytesOf } from '../io/source.js';
import { checkOutput, replaceFile } from '../io/write-file.js';
import { pointsAs } from '../io/write-points.js';
import type { Picture } from '../raster/picture.js';
import { inFile } from '../support/in-file.js';
import { Task } from '../support/task.js';
import { withProgress } from './progress.js';
import { note } from './terminal.js';

type Passed = 'threads' | 'decimal' | 'limits' | 'dimension' | 'scale' | 'split' | 'background';

export interface FileFlags extends Pick<ReadOptions, Passed> {
  open?: boolean;
  skipBad?: boolean;
  json?: boolean;
  ascii?: boolean;
  plot?: string;
  out?: string;
  save?: string;
}

export class Files {
  readonly #inputs = new Set<string>();
  readonly #flags: FileFlags;

  constructor(flags: FileFlags) {
    this.#flags = flags;
  }

  get #options(): ReadOptions {
    const { threads, decimal, limits, dimension, scale, split, background, open, skipBad } =
      this.#flags;
    return {
      ...{ threads, decimal, limits, dimension, scale, split, background },
      closed: open ? false : undefined,
      onSkip: skipBad ? (error) => note(`skipped ${error.message}`) : undefined,
      onRead: (path) => this.#inputs.add(path),
    };
  }

  /** FILE, or FILE#ID for one of its many. */
  #picked(argument: string): [string, ReadOptions] {
    const [, path, pick] = (!existsSync(argument) && /^(.+)#(.+)$/s.exec(argument)) || [];
    return [path ?? argument, { ...this.#options, pick }];
  }

  #noteDropped<T>(found: T, file: string): T {
    if (found instanceof PointSet && found.dropped)
      note(`${file}: left out ${found.dropped} records with no finite position`);
    return found;
  }

  shape(argument: string): Promise<Shape> {
    return readShape(...this.#picked(argument));
  }

  async points(argument: string): Promise<PointSet> {
    return this.#noteDropped(await readPoints(...this.#picked(argument)), argument);
  }

  async pointsOrShape(argument: string): Promise<PointSet | Shape> {
    return this.#noteDropped(await readPointsOrShape(...this.#picked(argument)), argument);
  }

  /**
   * Beside a shape, a file's few points are the corners of an outline if they go round one in
   * order. Otherwise they stay points, in their file's frame.
   */
  async besideShape(argument: string, points: PointSet): Promise<PointSet | Shape> {
    const shape = await this.shape(argument).catch(() => undefined);
    const [ring] = shape?.rings ?? [];
    if (
      shape &&
      ring.count === points.count &&
      ring.count < 1000 &&
      !crossesItself(ring.data, shape.closed)
    )
      return shape;
    return Object.assign(points, { frame: shape?.frame });
  }

  async shapes(path: string): Promise<Shape[]> {
    if (this.#picked(path)[1].pick !== undefined) return [await this.shape(path)];
    const ignored: string[] = [];
    const onIgnore = (file: string): unknown => ignored.push(file);
    const shapes = await withProgress('Reading', (onProgress) =>
      readShapes(path, { ...this.#options, onIgnore, onProgress }),
    );
    if (ignored.length) {
      const more = ignored.length > 5 ? `, and ${ignored.length - 5} more` : '';
      note(`not shapes, and so left out: ${ignored.slice(0, 5).join(', ')}${more}`);
    }
    return shapes;
  }

  /** So that no output takes its place. */
  noteInput(path: string): void {
    this.#inputs.add(path);
  }

  picture(path: string): Promise<Picture> {
    return inFile(path, async () => {
      const [reader, input] = await openSource(path, this.#options, new Task(this.#options));
      if (reader.readPicture) return reader.readPicture(input);
      throw new ShapefitError('UNSUPPORTED_FORMAT', 'expected an image, since the output is one');
    });
  }

  /** A saved transform, the JSON that a command printed with one in it, or a bare matrix. */
  transform(path: string): Promise<Transform> {
    return inFile(path, async () => {
      const { parseJson } = await import('../io/formats/json.js');
      const { numberRows } = await import('../io/text/number-rows.js');
      const bytes = await bytesOf(path, this.#options);
      const json = numberRows(bytes) ?? parseJson(bytes);
      if (Array.isArray(json)) return Transform.fromMatrix(json);
      return Transform.fromJSON((json as { transform?: unknown } | null)?.transform ?? json);
    });
  }

  async landmarks(path: string, sets: (PointSet | Shape)[]): Promise<[number, number][]> {
    const pairs = await readPoints(path, { onRead: this.#options.onRead });
    if ([pairs, ...sets].some((set) => set instanceof PointSet && set.dropped)) {
      throw new ShapefitError(
        'AMBIGUOUS_INPUT',
        'records were left out, so indices no longer count rows',
        { file: path },
      );
    }
    return pairs.toArray() as [number, number][];
  }

  /** Call this between the reading and the work, so that a bad output costs no time. */
  async checkOutputs(): Promise<void> {
    const { plot, out, save } = this.#flags;
    const paths = [plot, out, save].filter((path) => path !== undefined);
    if (new Set(paths.map((path) => resolve(path))).size < paths.length) {
      throw new ShapefitError('INVALID_OPTION', 'two outputs have the same name');
    }
    for (const path of paths) await checkOutput(path, this.#inputs);
  }

  async writePoints(points: () => PointSet): Promise<void> {
    const { out, ascii } = this.#flags;
    if (out) await replaceFile(out, pointsAs(out, points(), ascii));
  }

  async save(transform: Transform): Promise<void> {
    if (this.#flags.save) await replaceFile(this.#flags.save, `${JSON.stringify(transform)}\n`);
  }

  async plot(draw: () => string): Promise<void> {
    const path = this.#flags.plot;
    if (!path) return;
    if (/\.svg$/i.test(path)) return replaceFile(path, draw());
    const sharp = await loadSharp();
    return replaceFile(path, await sharp(Buffer.from(draw()), { density: 144 }).png().toBuffer());
  }
}
