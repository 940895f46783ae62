// Serves the web page, whose source is in ./page.
import type { FastifyInstance, FastifyReply } from 'fastify';
import page from '#page';
import { DEFAULT_METHOD, METHODS } from '../recognition/methods.js';
import { TRANSFORM_KINDS } from '../transform/kinds.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

const CHOICES = { method: new Set([DEFAULT_METHOD, ...METHODS]), transform: TRANSFORM_KINDS };
const html = page.html.replace(
  /<select name="(method|transform)">/g,
  (tag, name: keyof typeof CHOICES) =>
    tag + Array.from(CHOICES[name], (choice) => `<option>${choice}</option>`).join(''),
);

const send = (reply: FastifyReply, type: string, content: string): FastifyReply =>
  reply.headers(HEADERS).type(`text/${type}; charset=utf-8`).send(content);

export function addPage(app: FastifyInstance): void {
  const hidden = { schema: { hide: true } };
  app.get('/page/style.css', hidden, (_, reply) => send(reply, 'css', page.css));
  app.get('/page/main.js', hidden, (_, reply) => send(reply, 'javascript', page.script));
  // Under a prefix, the page's relative links need the slash.
  app.get('/', hidden, (request, reply) =>
    request.url.split('?')[0].endsWith('/')
      ? send(reply, 'html', html)
      : reply.redirect(`./${app.prefix.split('/').at(-1)}/`),
  );
}
