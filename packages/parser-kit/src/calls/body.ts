import type { CallBody } from './call-body.ts';
import { type JsonCall, jsonBody, jsonCall } from './json-call.ts';
import { type CallFrame, type NamedCall, namedCall } from './named-call.ts';

/** A call without its markers: `{"name": ..., "arguments": ...}`, another JSON object, or a name and then arguments. */
export type BodyDescription = 'json' | JsonCall | NamedCall;

export function isNamed(body: BodyDescription): body is NamedCall {
  return body !== 'json' && !('json' in body);
}

export function bodyOf(body: BodyDescription, frame: CallFrame): CallBody {
  if (isNamed(body)) return namedCall(body, frame);
  return body === 'json' ? jsonCall() : jsonBody(body);
}
