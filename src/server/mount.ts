// Puts everything on one Fastify scope.
import { Readable, Transform } from 'node:stream';
import swagger from '@fastify/swagger';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { ShapeIndex } from '../index.js';
import { PACKAGE } from '../support/package.js';
import { acceptBodies } from './bodies.js';
import { type Body, Call } from './call.js';
import type { Gate, Ticket } from './gate.js';
import { guardFor } from './guard.js';
import { indexRoutes } from './index-routes.js';
import { addMetrics } from './metrics.js';
import type { PluginOptions, Settings } from './options.js';
import { addPage } from './page.js';
import { Refusal, refuse } from './refusal.js';
import { COMPUTING, type Route } from './routes.js';
import { ANSWERS } from './schemas.js';
import { parsingTurns } from './turns.js';

/** A body of no stated length is charged as it comes. */
function metered(body: Readable, ticket: Ticket): Readable {
  const meter = new Transform({
    transform: (chunk, _, done) => done(ticket.charge(chunk.length) as Error | undefined, chunk),
  });
  // After an early answer Fastify listens no more, and the rest is thrown away.
  return body.pipe(meter.on('error', () => body.unpipe(meter).resume()));
}

/** A client that takes nothing of its answer for this long loses its place. */
const STALLED_MS = 60_000;

function addRoutes(app: FastifyInstance, routes: Route[], settings: Settings, gate: Gate): void {
  const guard = guardFor(settings);
  const tickets = new WeakMap<FastifyRequest, Ticket>();
  const ticketOf = (request: FastifyRequest): Ticket => tickets.get(request) as Ticket;
  const turn = parsingTurns(app.server);
  acceptBodies(app, async (request) => {
    await ticketOf(request).moveTo('short');
    await turn();
  });
  for (const { method, url, summary, body, answer, handle } of routes) {
    app.route<{ Body?: Body; Params: { '*': string } }>({
      method,
      url,
      bodyLimit: settings.maxBody,
      schema: {
        summary,
        ...(body && { body, consumes: ['application/json', 'multipart/form-data'] }),
        response: { 200: answer, default: ANSWERS.error },
        security: settings.token ? [{ token: [] }] : [],
      },
      // Before the body is read, so that a refusal costs next to nothing.
      onRequest(request, reply, done) {
        const ticket = guard(request) ?? gate.admit(reply.raw);
        const length = Number(request.headers['content-length'] ?? 0);
        const refusal =
          ticket instanceof Refusal ? ticket : length <= settings.maxBody && ticket.charge(length);
        if (refusal) return void refuse(refusal, request, reply);
        tickets.set(request, ticket as Ticket);
        done();
      },
      preParsing: (request, _, payload, done) =>
        done(
          null,
          request.headers['transfer-encoding'] ? metered(payload, ticketOf(request)) : payload,
        ),
      async handler(request, reply) {
        if (Object.keys(request.query as object).length && body)
          throw new Refusal('INVALID_OPTION', 'options go in the body, and not in the URL');
        const ticket = ticketOf(request);
        const call = new Call(request.body ?? {}, ticket, settings);
        const result = await handle(call, request.params['*']).finally(() => ticket.leaveLane());
        if (result instanceof Readable) reply.raw.setTimeout(STALLED_MS);
        return reply.type('application/json; charset=utf-8').send(result);
      },
    });
  }
}

async function indexFor(
  app: FastifyInstance,
  { index }: PluginOptions,
): Promise<ShapeIndex | undefined> {
  if (index === undefined || index instanceof ShapeIndex) return index;
  const opened = await ShapeIndex.open(index);
  app.addHook('onClose', () => opened.close());
  return opened;
}

const NAME = { type: 'object', properties: { name: { type: 'string' } } };

export async function mount(
  app: FastifyInstance,
  options: PluginOptions,
  settings: Settings,
  gate: Gate,
): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'shapefit',
        ...{ version: PACKAGE.version, description: PACKAGE.description },
      },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    // A star takes names with slashes, and of any length.
    transform: ({ schema, url }) =>
      url.endsWith('*')
        ? { schema: { ...schema, params: NAME }, url: url.replace('*', ':name') }
        : { schema, url },
  });
  app.setErrorHandler(refuse);
  app.setSerializerCompiler(() => JSON.stringify); // the answers' schemas only describe
  const index = await indexFor(app, options);
  addMetrics(app, gate, index);
  addRoutes(app, [...COMPUTING, ...(index ? indexRoutes(index) : [])], settings, gate);
  app.get('/healthz', { schema: { summary: '200 while the server takes work' } }, (_, reply) =>
    gate.stopping ? reply.code(503).send({ status: 'stopping' }) : reply.send({ status: 'ok' }),
  );
  app.get('/openapi.json', { schema: { hide: true } }, async () => app.swagger());
  addPage(app);
}
