// Rohlf's TPS files of morphometric specimens: landmarks, then curves and outlines.
import { Path } from '../../geometry/path.js';
import { joined, PointSet } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { flagOption } from '../../support/options.js';
import type { Steps } from '../../support/task.js';
import type { Contents, Input, Item, ReadOptions } from '../format.js';
import { PointList } from '../point-list.js';
import { checkedName, utf8Of } from '../text/decode.js';
import { Scanner } from '../text/scanner.js';

interface Specimen {
  line: number;
  landmarks: PointSet;
  curves: PointSet[];
  promised: number;
  outlined: boolean;
  id?: string;
  image?: string;
  scale?: number;
}

/** Some programs write three coordinates under LM, so the first row decides. */
function readBlock(scanner: Scanner, count: number, options: ReadOptions): PointSet {
  checkLimit('points', count, options);
  let points: PointList | undefined;
  for (let index = 0; index < count; index++) {
    scanner.expectRecord(index, count, 'points');
    const row = [scanner.number(), scanner.number()];
    if (points ? points.next.length > 2 : !scanner.atLineEnd()) row.push(scanner.number());
    scanner.expectLineEnd();
    points ??= new PointList(row.length, options, Math.min(count, 1000));
    points.next.set(row);
    points.add();
  }
  return points?.finish() ?? new PointSet(2, new Float64Array());
}

/** tpsDig writes -1 -1 for a landmark that is missing, where all the others are pixels. */
function withoutMissing(landmarks: PointSet): PointSet {
  const rows = landmarks.toArray();
  const present = rows.filter((row) => row.some((value) => value !== -1));
  if (present.length === rows.length || present.flat().some((value) => value < 0)) return landmarks;
  const dropped = landmarks.dropped + rows.length - present.length;
  return new PointSet(landmarks.dimension, new Float64Array(present.flat()), dropped);
}

function* readSpecimens({ bytes, options }: Input): Steps<Specimen[]> {
  const scanner = new Scanner(utf8Of(bytes));
  const specimens: Specimen[] = [];
  for (; scanner.nextRecord(); yield) {
    const { at, line } = scanner;
    const [head, key = ''] = /^([a-z]\w*)[ \t]*=/i.exec(
      scanner.bytes.toString('latin1', at, at + 40),
    ) ?? [''];
    scanner.at += head.length;
    const [keyword, specimen] = [key.toUpperCase(), specimens.at(-1)];
    const text = (): string | undefined => scanner.restOfLine().trim() || undefined;
    const valueThen = (value: number): number => {
      scanner.skipLine();
      return value;
    };
    if (keyword === 'LM' || keyword === 'LM3') {
      const [count, id] = [scanner.count(), text()];
      specimens.push({
        line,
        id,
        landmarks: withoutMissing(readBlock(scanner, count, options)),
        curves: [],
        promised: 0,
        outlined: false,
      });
    } else if (!specimen) {
      scanner.skipLine(); // a title
    } else if (keyword === 'CURVES' || keyword === 'OUTLINES') {
      specimen.promised += valueThen(scanner.count());
      specimen.outlined ||= keyword === 'OUTLINES';
    } else if (keyword === 'POINTS') {
      specimen.curves.push(readBlock(scanner, valueThen(scanner.count()), options));
    } else if (keyword === 'SCALE') {
      specimen.scale = valueThen(scanner.number());
    } else if (keyword === 'ID' || keyword === 'IMAGE') {
      specimen[keyword === 'ID' ? 'id' : 'image'] = text();
    } else if (/^(CHAIN|RADII)/.test(keyword)) {
      throw new ShapefitError(
        'UNSUPPORTED_FORMAT',
        `outlines as ${keyword} are not read; save them as POINTS`,
        { line },
      );
    } else if (!keyword && !Number.isNaN(scanner.plainNumber())) {
      throw scanner.malformed('there are more points than LM or POINTS says');
    } else {
      scanner.skipLine();
    }
  }
  const short = specimens.find(({ curves, promised }) => curves.length < promised);
  if (short)
    throw expected(
      'MALFORMED_FILE',
      `${short.promised} curves in this specimen`,
      short.curves.length,
      short,
    );
  return specimens;
}

/** A lone curve that comes back near its start was traced round the specimen. */
function goesRound({ data }: PointSet): boolean {
  const gap = Math.hypot(data[0] - data[data.length - 2], data[1] - data[data.length - 1]);
  return gap < 0.25 * new Path(data, false).length;
}

function itemOf(specimen: Specimen, options: ReadOptions): Item {
  const { landmarks, curves, outlined, line, scale } = specimen;
  const scaled = (sets: PointSet[]): PointSet[] => {
    const filled = sets.filter((set) => set.count + set.dropped);
    if (filled.some((set) => set.dimension !== filled[0].dimension)) {
      throw new ShapefitError('MALFORMED_FILE', 'the specimen mixes 2-D and 3-D points', { line });
    }
    if (!filled.length)
      throw new ShapefitError('DEGENERATE', 'the specimen has no points', { line });
    if (!flagOption('scale', options.scale, false)) return filled;
    if (!scale)
      throw new ShapefitError('MALFORMED_FILE', 'the specimen has no SCALE to apply', { line });
    return filled.map(
      (set) =>
        new PointSet(
          set.dimension,
          set.data.map((value) => value * scale),
          set.dropped,
        ),
    );
  };
  return {
    id: specimen.id ?? specimen.image,
    points: () => joined(scaled([landmarks, ...curves])),
    shape: () => {
      const rings = scaled(curves.length ? curves : [landmarks]);
      if (rings.some((ring) => ring.dropped))
        throw new ShapefitError('INVALID_POINTS', 'the outline has missing points', { line });
      const closed = outlined || !curves.length || (rings.length === 1 && goesRound(rings[0]));
      return Shape.fromRings(rings, { closed, frame: 'plane' });
    },
  };
}

export async function readShapes(input: Input): Promise<Contents> {
  const specimens = await input.task.run(readSpecimens(input));
  if (specimens.length > 1)
    for (const { id, image, line } of specimens) checkedName(id ?? image, line);
  return { items: specimens.map((specimen) => itemOf(specimen, input.options)) };
}

export async function readPoints(input: Input): Promise<PointSet> {
  const [first] = await input.task.run(readSpecimens(input));
  const points = first && itemOf(first, input.options).points?.();
  if (points) return points;
  throw new ShapefitError(
    'MALFORMED_FILE',
    'expected a specimen that begins with LM=, but got none',
  );
}
