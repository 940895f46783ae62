// Requests as JSON or as forms with files, and their check against a schema.
import type { FastifyInstance, FastifyRequest, FastifySchemaCompiler } from 'fastify';
import type { TSchema } from 'typebox';
import { Compile } from 'typebox/compile';
import { messageOf, ShapefitError } from '../support/errors.js';
import { Refusal } from './refusal.js';

/** No JSON can pass for one. */
export class Upload {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }
}

const LISTS = ['queries', 'against'];
const TEXTS = ['label', 'pick'];
/** These are JSON even when they come as files. */
const TRANSFORMS = ['transform', 'initial'];

function fieldValue(name: string, text: string): unknown {
  try {
    return TEXTS.includes(name) ? text : JSON.parse(text);
  } catch {
    return text; // a word needs no quotes
  }
}

async function parseForm(bytes: Buffer, type: string): Promise<Record<string, unknown>> {
  const form = await new Response(bytes, { headers: { 'content-type': type } })
    .formData()
    .catch(() => {
      throw new Refusal('INVALID_ARGUMENT', 'the form is damaged or cut short');
    });
  const fields = new Map<string, unknown>();
  for (const [name, part] of form) {
    const value =
      typeof part === 'string' || TRANSFORMS.includes(name)
        ? fieldValue(name, await new Blob([part]).text())
        : new Upload(new Uint8Array(await part.arrayBuffer()));
    const before = fields.get(name);
    if (LISTS.includes(name) && value instanceof Upload && Array.isArray(before))
      before.push(value);
    else if (fields.has(name)) throw new Refusal('INVALID_ARGUMENT', `the form has ${name} twice`);
    else fields.set(name, LISTS.includes(name) && value instanceof Upload ? [value] : value);
  }
  return Object.fromEntries(fields);
}

/** Unlike Fastify's own, it neither converts nor drops a value. */
const validatorFor: FastifySchemaCompiler<TSchema> = ({ schema }) => {
  const validator = Compile(schema);
  const { required = [] } = schema as { required?: string[] };
  return (value) => {
    if (validator.Check(value)) return { value };
    const { instancePath, message, keyword, params } = validator.Errors(value)[0];
    const [, field] = instancePath.split('/');
    const unknown =
      keyword === 'boolean'
        ? field
        : keyword === 'additionalProperties' && params.additionalProperties[0];
    const choices = keyword === 'enum' ? `: ${params.allowedValues.join(', ')}` : '';
    const isText =
      keyword === 'type' &&
      typeof (value as Record<string, unknown> | undefined)?.[field] === 'string' &&
      /array/.test(message);
    const hint = !isText
      ? ''
      : field === 'initial'
        ? ', or centroids'
        : '; upload a file, since no path is read';
    const reason = unknown
      ? `there is no option ${unknown}`
      : `${instancePath.slice(1) || 'the body'} ${message}${choices}${hint}`;
    return {
      error: new ShapefitError(
        unknown || (field && !required.includes(field)) ? 'INVALID_OPTION' : 'INVALID_ARGUMENT',
        reason,
      ),
    };
  };
};

function parseJson(bytes: Buffer): unknown {
  try {
    return bytes.length ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  } catch (error) {
    throw new Refusal('INVALID_ARGUMENT', `the body is not JSON (${messageOf(error)})`);
  }
}

/** A body waits for its `turn` as bytes, which take less memory and never hold the event loop. */
export function acceptBodies(
  app: FastifyInstance,
  turn: (request: FastifyRequest) => Promise<void>,
): void {
  app.setValidatorCompiler(validatorFor);
  app.removeAllContentTypeParsers();
  for (const [type, parse] of [
    ['application/json', parseJson],
    ['multipart/form-data', parseForm],
  ] as const) {
    app.addContentTypeParser(
      type,
      { parseAs: 'buffer' },
      async (request: FastifyRequest, body: Buffer) => {
        await turn(request);
        return parse(body, request.headers['content-type'] as string);
      },
    );
  }
}
