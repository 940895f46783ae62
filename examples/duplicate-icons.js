// node duplicate-icons.js FOLDER: lists icons with one shape, whatever their size, colour or format.
import { nearestShapes, readShapes } from 'shapefit';

const SAME = 0.12;

const icons = await readShapes(process.argv[2], {
  onSkip: (error) => console.error(error.message),
});
const { k, indices, distances } = await nearestShapes(icons, { k: 5 });
for (const [at, other] of indices.entries()) {
  const own = Math.floor(at / k);
  if (own < other && distances[at] < SAME)
    console.log(`${distances[at].toFixed(3)}  ${icons[own].name}  ${icons[other].name}`);
}
