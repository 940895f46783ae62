// shapefit/server: the library over HTTP, as a Fastify plugin or as a server of its own.
import Fastify, { type FastifyPluginAsync, LogController } from 'fastify';
import { messageOf, ShapefitError } from '../support/errors.js';
import { checkOptions, numberOption, textOption } from '../support/options.js';
import { Gate } from './gate.js';
import { isLoopback } from './guard.js';
import { mount } from './mount.js';
import { type PluginOptions, readSettings } from './options.js';
import { Refusal, refuse } from './refusal.js';

export type { PluginOptions };

export const shapefit: FastifyPluginAsync<PluginOptions> = async (app, options) => {
  const settings = readSettings(options);
  await mount(app, options, settings, new Gate(settings));
};

export default shapefit;

export interface ServeOptions extends Omit<PluginOptions, 'guardedByApp'> {
  /** 8080 by default, or 0 for any free one. */
  port?: number;
  /** 127.0.0.1 by default. Any but a loopback address needs a token. */
  host?: string;
  log?: 'info' | 'warn' | 'error' | 'silent';
}

export interface Server {
  url: string;
  /** Refuses new work, finishes what was accepted, and then stops. */
  close(): Promise<void>;
}

/** Writes lines ten times a second. They are dropped while nothing reads them, and never pile up. */
function logStream(): { write(line: string): void } {
  let lines = '';
  const flush = (): void => {
    if (process.stderr.writableLength < 1e6) process.stderr.write(lines);
    lines = '';
  };
  return {
    write(line) {
      if (!lines) setTimeout(flush, 100);
      lines += line;
    },
  };
}

export async function serve(options: ServeOptions = {}): Promise<Server> {
  checkOptions(options);
  const settings = { ...readSettings(options), guardedByApp: false };
  const port = numberOption('port', options.port, 8080, { least: 0, greatest: 65_535, step: 1 });
  const host = textOption('host', options.host) ?? '127.0.0.1';
  if (!isLoopback(host) && !settings.token) {
    throw new ShapefitError(
      'INVALID_OPTION',
      `listening on ${host} needs a token: set SHAPEFIT_TOKEN or --token`,
    );
  }
  const app = Fastify({
    logger: { level: options.log ?? 'info', stream: logStream() },
    logController: new LogController({ disableRequestLogging: true }),
    forceCloseConnections: true,
    requestTimeout: 120_000,
    frameworkErrors: refuse,
  });
  app.addHook('onResponse', ({ log, method, url }, { statusCode: status, elapsedTime }, done) => {
    log.info({ method, url, status, ms: Math.round(10 * elapsedTime) / 10 }, 'answered');
    done();
  });
  app.setNotFoundHandler((request, reply) => {
    const needsIndex = !options.index && /^\/v1\/(search|classify|shapes)/.test(request.url);
    refuse(
      new Refusal(
        'NOT_FOUND',
        needsIndex
          ? 'this server has no index; start it with --index FILE'
          : `there is no such route for ${request.method}; /openapi.json lists them`,
      ),
      request,
      reply,
    );
  });
  const gate = new Gate(settings);
  await app.register((scope) => mount(scope, options, settings, gate));
  const url = await app.listen({ port, host, backlog: 4096 }).catch(async (cause) => {
    await app.close();
    throw new ShapefitError('INVALID_ARGUMENT', `could not listen (${messageOf(cause)})`, {
      cause,
    });
  });
  return { url, close: () => gate.drain().then(() => app.close()) };
}
