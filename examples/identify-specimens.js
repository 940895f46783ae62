// node identify-specimens.js KNOWN FOUND: names each shape in FOUND after the labelled ones in KNOWN.
import { readShapes, ShapeIndex } from 'shapefit';

await using index = await ShapeIndex.open();
await index.add(await readShapes(process.argv[2]));
for (const specimen of await readShapes(process.argv[3])) {
  const { label, distance } = await index.classify(specimen, { maxDistance: 0.4 });
  console.log(`${specimen.name}: ${label ?? 'unknown'} (${distance.toFixed(2)})`);
}
