import { describe, expect, onTestFinished, test } from 'vitest';
import { distanceMatrix, evaluate, ShapeIndex, selectPrototypes } from '../../dist/index.js';
import { least, METHODS } from '../../dist/internals.js';
import { blob, circle, LETTER_F, posed, specimen, specimens } from '../support/figures.js';
import { expectRefusal } from '../support/scratch.js';

async function indexOf(shapes, options) {
  const index = await ShapeIndex.open(undefined, options);
  onTestFinished(() => index.close());
  await index.add(shapes);
  return index;
}

async function nearestByMatrix(query, against, k, options) {
  const { data } = await distanceMatrix([query], { against, ...options });
  return least(data, k).map((at) => ({
    name: against[at].name,
    label: against[at].label,
    distance: data[at],
  }));
}

const query = specimen(5001, 20);

describe.each([
  ['small', specimens(40, 20)],
  ['large', specimens(700, 20)],
])('a %s index', (_, shapes) => {
  test.each(METHODS)("gives %s's own distances", async (method) => {
    const index = await indexOf(shapes, { method });
    const expected = await nearestByMatrix(query, shapes, shapes.length, { method });
    expect(await index.search(query, { k: 5, exact: true })).toEqual(expected.slice(0, 5));
    const quick = await index.search(query, { k: 5 });
    expect(quick).toHaveLength(5);
    expect(expected.slice(0, 8)).toEqual(expect.arrayContaining(quick));
  });

  test('finds the same on one thread, and everything if k is large', async () => {
    const index = await indexOf(shapes);
    expect(await index.search(query, { threads: 1 })).toEqual(await index.search(query));
    expect(await index.search(query, { k: Infinity })).toEqual(
      await nearestByMatrix(query, shapes, shapes.length),
    );
  });

  test('classifies by the nearest label, with the margin to the next', async () => {
    const index = await indexOf([...shapes, { ...query, label: undefined }]);
    const all = await nearestByMatrix(query, shapes, shapes.length);
    const margin = all.find(({ label }) => label !== all[0].label).distance - all[0].distance;
    expect(await index.classify(query, { exact: true })).toEqual({ ...all[0], margin });
    expect(await index.classify(query)).toMatchObject({
      label: 'kind 1',
      margin: expect.closeTo(margin, 1),
    });
    expect(await index.classify(LETTER_F, { maxDistance: 0.3 })).toMatchObject({ label: null });
  });

  test('tells hands apart if asked to, and follows each change', async () => {
    const hands = [false, true].map((mirror) => ({
      rings: [posed(LETTER_F, { mirror })],
      name: `${mirror}`,
    }));
    const index = await indexOf([...shapes, ...hands]);
    const first = async (options) => (await index.search(hands[1], { k: 1, ...options }))[0];
    expect(await first({ mirror: false })).toMatchObject({ name: 'true', distance: 0 });
    await index.remove(['true']);
    expect((await first()).distance).toBeLessThan(0.005);
    expect((await first({ mirror: false })).distance).toBeGreaterThan(0.1);
  });

  test("re-ranks a query's own kind first", async () => {
    const found = await (await indexOf(shapes)).search(query, { k: 2, rerank: true });
    expect(found.map(({ label }) => label)).toEqual(['kind 1', 'kind 1']);
  });
});

test('a small index re-ranks as a matrix does', async () => {
  const shapes = specimens(60);
  expect(await (await indexOf(shapes)).search(query, { rerank: true })).toEqual(
    await nearestByMatrix(query, shapes, 10, { rerank: true }),
  );
});

test('re-ranking follows a chain of shapes whose ends are unlike', async () => {
  const chain = (label, from, to) =>
    Array.from({ length: 12 }, (_, step) => ({
      label,
      rings: [
        blob(from).map((point, at) =>
          point.map((value, axis) => value + (step / 11) * (blob(to)[at][axis] - value)),
        ),
      ],
    }));
  const shapes = [...chain('a', 1, 2), ...chain('b', 3, 4), ...chain('c', 5, 6)];
  expect((await evaluate(shapes, { rerank: true })).correct).toBeGreaterThan(
    (await evaluate(shapes)).correct,
  );
});

test('an empty index finds nothing, and one without labels cannot classify', async () => {
  const index = await indexOf([]);
  expect(await index.search(query, { rerank: true })).toEqual([]);
  await expectRefusal(() => index.classify(query), 'INVALID_ARGUMENT', /labels/);
  await index.add([query]);
  expect(await index.classify(query)).toEqual({
    name: query.name,
    label: query.label,
    distance: 0,
    margin: null,
  });
  await expectRefusal(() => index.search(query, { k: 0 }), 'INVALID_OPTION', /k to be/);
});

test('prototypes are real shapes, one for each label in each cluster', async () => {
  const shapes = specimens(30, 3);
  const labels = async (some, clusters) =>
    (await selectPrototypes(some, { clusters })).map(({ label }) => label).sort();
  expect(await labels(shapes, 3)).toEqual(['kind 0', 'kind 1', 'kind 2']);
  expect(await labels(shapes, 1)).toEqual(['kind 0', 'kind 1', 'kind 2']);
  const chosen = await selectPrototypes(
    shapes.map((shape) => ({ ...shape, label: 'one' })),
    { clusters: 3 },
  );
  const originals = chosen.map(({ name }) => shapes.find((shape) => shape.name === name));
  expect(new Set(originals.map(({ label }) => label)).size).toBe(3);
  expect(chosen.map((shape) => shape.toJSON().rings)).toEqual(originals.map(({ rings }) => rings));
  expect(await labels(shapes.slice(0, 2), 9)).toHaveLength(2);
});

test('shapes that differ only by their holes are told apart in a large index', async () => {
  const washer = (n, angle = 0) => ({
    name: `${n}`,
    rings: [circle(1), posed(blob(n + 1, 40), { angle, scale: 0.25 + 0.04 * (n % 7) })],
  });
  const index = await indexOf(Array.from({ length: 400 }, (_, n) => washer(n)));
  for (let n = 0; n < 400; n += 20)
    expect(await index.search(washer(n, 1), { k: 1 })).toMatchObject([{ name: `${n}` }]);
});

test.each([20, 300])(
  'no read of %d shapes comes out short while they are replaced',
  async (count) => {
    const shapes = specimens(count);
    const index = await indexOf(shapes);
    const replace = (label) =>
      index.add(
        shapes.map((shape) => ({ ...shape, label })),
        { replace: true },
      );
    let writing = true;
    const writes = Promise.all(['a', 'b', 'c'].map(replace)).finally(() => {
      writing = false;
    });
    while (writing) {
      for (const found of await Promise.all(
        [false, true].map((exact) => index.search(query, { exact })),
      ))
        expect(found).toHaveLength(10);
    }
    await writes;
    const names = [];
    for await (const { name } of index.shapes()) if (names.push(name) === 2) await replace('d');
    expect(names).toEqual(shapes.map(({ name }) => name));
  },
);
