// node duplicate-icons.js FOLDER: lists icons with one shape, whatever their size, colour or format.
import { deviation, nearestShapes, readShapes } from 'shapefit';

const icons = await readShapes(process.argv[2], {
  onSkip: (error) => console.error(error.message),
});

/** Upright, with its box's longer side from -0.5 to 0.5. */
function boxed({ rings, closed }) {
  const lists = rings.map((ring) => ring.toArray());
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = Float64Array.from(lists.flat(), (point) => point[axis]).sort();
    return [values[0], values.at(-1)];
  });
  const side = Math.max(right - left, bottom - top);
  const place = ([x, y]) => [(x - (left + right) / 2) / side, (y - (top + bottom) / 2) / side];
  return { rings: lists.map((list) => list.map(place)), closed };
}

const { k, indices, distances } = await nearestShapes(icons, { k: 10 });
for (const [at, other] of indices.entries()) {
  const own = Math.floor(at / k);
  if (own > other || distances[at] > 0.12) continue;
  // A distance overlooks turning and mirroring, but a left arrow is not a right one.
  const { hausdorff95 } = await deviation(boxed(icons[own]), boxed(icons[other]));
  if (hausdorff95 < 0.03)
    console.log(`${distances[at].toFixed(3)}  ${icons[own].name}  ${icons[other].name}`);
}
