// node check-part.js PHOTO DRAWING TOLERANCE: how far a part strays, in the drawing's units.
import { deviation, readShape, register } from 'shapefit';

const [photo, drawing] = await Promise.all(process.argv.slice(2, 4).map((file) => readShape(file)));
const { transform, converged } = await register(photo, drawing, { transform: 'similarity' });
const placed = { rings: photo.rings.map((ring) => transform.apply(ring)) };
const { hausdorff } = await deviation(placed, drawing);

const passes = converged && hausdorff <= Number(process.argv[4]);
console.log(`${passes ? 'passes' : 'fails'}: it strays by up to ${hausdorff.toFixed(2)}`);
