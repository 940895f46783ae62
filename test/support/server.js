import { onTestFinished } from 'vitest';
import { serve } from '../../dist/server/index.js';

export function clientOf(url) {
  const send = async (method, path, body, { headers, ...options } = {}) => {
    const json = body !== undefined && !(body instanceof FormData);
    const response = await fetch(url + path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: { ...(json && { 'content-type': 'application/json' }), ...headers },
      ...options,
    });
    const text = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      body: /json/.test(response.headers.get('content-type')) ? JSON.parse(text) : text,
    };
  };
  const held = async () =>
    Number(/^shapefit_requests_held (\d+)/m.exec((await send('GET', '/metrics')).body)[1]);
  return { url, send, held, post: (...args) => send('POST', ...args) };
}

export async function served(options) {
  const server = await serve({ port: 0, log: 'silent', ...options });
  onTestFinished(() => server.close());
  return clientOf(server.url);
}
