// Who may call the routes that compute or store.
import { createHash, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import type { FastifyRequest } from 'fastify';
import type { Settings } from './options.js';
import { Refusal } from './refusal.js';

export function isLoopback(host: string): boolean {
  const bare = host
    .toLowerCase()
    .replace(/^\[|\]$/g, '')
    .replace(/^::ffff:/, '');
  return bare === 'localhost' || bare === '::1' || (isIPv4(bare) && bare.startsWith('127.'));
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function strangerIn({ headers, socket }: FastifyRequest): Refusal | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  // Another site's page reaches this machine under its own name if its DNS says so.
  if (!isLoopback(socket.remoteAddress ?? '') || !isLoopback(host.replace(/:\d+$/, ''))) {
    return new Refusal('FORBIDDEN', 'without a token, only this machine is answered, as localhost');
  }
  const ownPage =
    (origin === undefined || origin.replace(/^https?:\/\//, '') === host) &&
    (site === 'none' || site === 'same-origin');
  return ownPage
    ? undefined
    : new Refusal('FORBIDDEN', "another site's page may not call this server");
}

/** Gives the reason to turn a request away, if there is one. */
export function guardFor({
  token,
  guardedByApp,
}: Settings): (request: FastifyRequest) => Refusal | undefined {
  if (token === undefined) return guardedByApp ? () => undefined : strangerIn;
  const wanted = digest(token);
  return ({ headers }) => {
    const given = /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    return timingSafeEqual(digest(given), wanted)
      ? undefined
      : new Refusal('UNAUTHORIZED', 'expected the header Authorization: Bearer TOKEN');
  };
}
