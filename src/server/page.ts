// Serves the web page, whose source is in ./page.
import type { FastifyInstance, FastifyReply } from 'fastify';
import page from '#page';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

const send = (reply: FastifyReply, type: string, content: string): FastifyReply =>
  reply.headers(HEADERS).type(`text/${type}; charset=utf-8`).send(content);

export function addPage(app: FastifyInstance): void {
  const hidden = { schema: { hide: true } };
  app.get('/page/style.css', hidden, (_, reply) => send(reply, 'css', page.css));
  app.get('/page/main.js', hidden, (_, reply) => send(reply, 'javascript', page.script));
  // Under a prefix, the page's relative links need the slash.
  app.get('/', hidden, (request, reply) =>
    request.url.split('?')[0].endsWith('/')
      ? send(reply, 'html', page.html)
      : reply.redirect(`./${app.prefix.split('/').at(-1)}/`),
  );
}
