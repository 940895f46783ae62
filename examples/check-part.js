// node check-part.js PHOTO PIXEL DRAWING TOLERANCE: how far a part strays from its drawing.
// PIXEL is a pixel's width at the part. It and TOLERANCE are in the drawing's units.
import { deviation, readShape, register, Transform } from 'shapefit';

const [photoFile, pixel, drawingFile, tolerance] = process.argv.slice(2);
if (!(pixel > 0 && tolerance > 0)) throw new Error('expected PHOTO PIXEL DRAWING TOLERANCE');
const [photo, drawing] = [await readShape(photoFile), await readShape(drawingFile)];
const moved = ({ rings, frame }, map) => ({ rings: rings.map((ring) => map.apply(ring)), frame });

const part = moved(
  photo,
  Transform.fromMatrix([
    [+pixel, 0, 0],
    [0, +pixel, 0],
    [0, 0, 1],
  ]),
);
const { transform, converged } = await register(part, drawing);
const { hausdorff } = await deviation(moved(part, transform), drawing);

const passes = converged && hausdorff <= tolerance;
console.log(`${passes ? 'passes' : 'fails'}: it strays by up to ${hausdorff.toFixed(2)}`);
