import { messageOf } from '@tenon/core';
import { errorCodes, type FastifyInstance } from 'fastify';
import { ApiError, malformed } from './errors.ts';

/** Deep enough for any schema that can be enforced, and shallow enough for every recursive walk over a body. */
const MAX_DEPTH = 256;
/** A value costs far more than its bytes, and a body of the largest size could hold four million. */
const MAX_VALUES = 500_000;

/**
 * Takes JSON bodies and no others, since a web page can post a form or plain text with no preflight. Fastify's own
 * parser would refuse a key named `__proto__`, which a schema may well describe.
 */
export function readJsonBodies(app: FastifyInstance, bodyLimit: number): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer', bodyLimit }, async (_: unknown, bytes: Buffer) =>
    parseJson(new TextDecoder().decode(bytes)),
  );
}

/** Adds the remedy to Fastify's refusals of a body, and returns any other error as it is. */
export function explainBodyError(error: unknown, bodyLimit: number): unknown {
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
    return new ApiError(413, `The body is larger than ${bodyLimit} bytes. Send a shorter conversation.`);
  }
  if (error instanceof errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE) {
    return new ApiError(415, 'The body must be JSON. Send the header `Content-Type: application/json`.');
  }
  return error;
}

/** Reads a body, or JSON text that stands in its field `param`. */
export function parseJson(text: string, param?: string): unknown {
  const subject = param === undefined ? 'The body' : `\`${param}\``;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw malformed(`${subject} is not valid JSON: ${messageOf(error)}.`, param);
  }
  const excess = excessOf(value);
  if (excess) throw malformed(`${subject} ${excess}`, param);
  return value;
}

/** Walks a level at a time, and no further than the first limit that is passed. */
export function excessOf(root: unknown): string | undefined {
  let count = 1;
  let level = [root].filter(isContainer);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} levels deep. Flatten it with \`$ref\`.`;
    const next: object[] = [];
    for (const container of level) {
      const members = Array.isArray(container) ? container : Object.values(container);
      count += members.length;
      if (count > MAX_VALUES) return `holds more than ${MAX_VALUES} values. Send fewer.`;
      for (const member of members) if (isContainer(member)) next.push(member);
    }
    level = next;
  }
  return undefined;
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
