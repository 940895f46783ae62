// The page's calls to its server.
import { find } from './dom.js';

export type Point = number[];

export interface ShapeData {
  rings: Point[][];
  closed: boolean;
  frame?: string;
}

export interface TransformData {
  matrix?: number[][];
}

let token = '';
const tokenForm = find(document, 'form');

function askForToken(): Promise<void> {
  tokenForm.hidden = false;
  return new Promise((resolve) =>
    tokenForm.addEventListener('submit', () => resolve(), { once: true }),
  );
}

tokenForm.addEventListener('submit', (event) => {
  event.preventDefault();
  token = find(tokenForm, 'input').value.trim();
  tokenForm.hidden = true;
});

/** Fields go as a form, so that any of them may be a file. */
export async function call<T>(
  route: string,
  fields?: Record<string, unknown>,
  signal?: AbortSignal,
): Promise<T> {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {}))
    body?.set(name, value instanceof File ? value : JSON.stringify(value));
  const headers = new Headers(/^[!-~]+$/.test(token) ? { authorization: `Bearer ${token}` } : {});
  const response = await fetch(`v1/${route}`, {
    method: body ? 'POST' : 'GET',
    body,
    headers,
    signal,
  });
  const answer = await response.json();
  if (response.ok) return answer;
  if (response.status !== 401) throw new Error(answer.message);
  await askForToken();
  return call(route, fields, signal);
}

export const apply = (
  transform: TransformData,
  points: Point[],
  signal: AbortSignal,
  affine = false,
): Promise<Point[]> => call('apply', { transform, points, affine }, signal);
