// The utility process, which alone loads shapefit.
import { compare, Shape, ShapefitError } from 'shapefit';

process.parentPort.on('message', async ({ data: { query, template }, ports: [port] }) => {
  try {
    port.postMessage(await compare(Shape.fromMask(query), Shape.fromMask(template)));
  } catch (error) {
    if (!(error instanceof ShapefitError)) throw error;
    port.postMessage({ problem: error.message });
  }
});
