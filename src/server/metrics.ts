import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { ShapeIndex } from '../index.js';
import type { Gate } from './gate.js';

export function addMetrics(app: FastifyInstance, gate: Gate, index?: ShapeIndex): void {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const gauge = (name: string, help: string, value: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers: [register],
      collect() {
        this.set(value());
      },
    });
  gauge('shapefit_requests_held', 'Requests that are running or waiting', () => gate.held);
  if (index) gauge('shapefit_index_shapes', 'Shapes in the index', () => index.size);
  const durations = new Histogram({
    name: 'shapefit_request_duration_seconds',
    help: 'From a request to the end of its answer',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
    registers: [register],
  });
  app.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    durations.observe(
      { method, route: routeOptions.url, status: reply.statusCode },
      reply.elapsedTime / 1000,
    );
    done();
  });
  app.get('/metrics', { schema: { summary: 'Metrics for Prometheus' } }, async (_, reply) =>
    reply.type(register.contentType).send(await register.metrics()),
  );
}
