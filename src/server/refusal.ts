// Every failure as JSON with a code, under a fitting status.
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { type ErrorCode, ShapefitError } from '../support/errors.js';

const STATUSES = {
  INVALID_ARGUMENT: 400,
  INVALID_OPTION: 400,
  INVALID_POINTS: 400,
  DEGENERATE: 400,
  MALFORMED_FILE: 400,
  AMBIGUOUS_INPUT: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NAME_TAKEN: 409,
  LIMIT_EXCEEDED: 413,
  UNSUPPORTED_FORMAT: 415,
  OVERLOADED: 503,
};

/** No Error, since a stack trace would double the cost of turning a request away. */
export class Refusal {
  readonly code: keyof typeof STATUSES | ErrorCode;
  readonly message: string;

  constructor(code: Refusal['code'], message: string) {
    this.code = code;
    this.message = message;
  }
}

const FASTIFY_REFUSALS: Record<number, (request: FastifyRequest) => Refusal> = {
  413: ({ routeOptions }) =>
    new Refusal(
      'LIMIT_EXCEEDED',
      `the body is over ${routeOptions.bodyLimit} bytes; the server's maxBody raises that`,
    ),
  415: () =>
    new Refusal(
      'UNSUPPORTED_FORMAT',
      'expected a Content-Type of application/json, or multipart/form-data for files',
    ),
};

function refusalFor(error: unknown, request: FastifyRequest): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof ShapefitError) {
    // Only the index has a file, and its damage is no fault of the caller's.
    const ours =
      !(error.code in STATUSES) || (error.file !== undefined && error.code === 'MALFORMED_FILE');
    return ours
      ? undefined
      : new Refusal(error.code, (error.line ? `line ${error.line}: ` : '') + error.reason);
  }
  const { statusCode = 500, message } = error as FastifyError;
  return statusCode < 500
    ? (FASTIFY_REFUSALS[statusCode]?.(request) ?? new Refusal('INVALID_ARGUMENT', message))
    : undefined;
}

export function refuse(error: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const refusal = refusalFor(error, request);
  if (!refusal) {
    if (!reply.raw.destroyed) request.log.error({ err: error }, 'failed');
    return reply.code(500).send({
      code: error instanceof ShapefitError ? error.code : 'INTERNAL',
      message: 'the server failed; its log says why',
    });
  }
  const { code, message } = refusal;
  if (code === 'OVERLOADED') reply.header('retry-after', 1);
  if (code === 'UNAUTHORIZED') reply.header('www-authenticate', 'Bearer');
  return reply.code(STATUSES[code as keyof typeof STATUSES]).send({ code, message });
}
