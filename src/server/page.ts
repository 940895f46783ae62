// Serves the web page, whose source is in ./page.
import { readdir, readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { extensionOf } from '../io/registry.js';

const TYPES: Record<string, string> = { html: 'text/html', css: 'text/css', js: 'text/javascript' };
const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

export async function addPage(app: FastifyInstance): Promise<void> {
  const folder = new URL('page/', import.meta.url);
  for (const name of await readdir(folder)) {
    const content = await readFile(new URL(name, folder));
    const isPage = name === 'index.html';
    app.get(isPage ? '/' : `/page/${name}`, { schema: { hide: true } }, (request, reply) => {
      // Under a prefix, the page's relative links need the slash.
      if (isPage && !request.url.split('?')[0].endsWith('/'))
        return reply.redirect(`./${app.prefix.split('/').at(-1)}/`);
      return reply
        .headers(HEADERS)
        .type(`${TYPES[extensionOf(name)]}; charset=utf-8`)
        .send(content);
    });
  }
}
