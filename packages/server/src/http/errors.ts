import { type ErrorCode, messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';

export const CONTEXT_FULL = 'context_length_exceeded';
export const TOO_LONG = 'prompt is too long';

interface ApiErrorOptions {
  type?: string;
  code?: typeof CONTEXT_FULL;
  cause?: unknown;
}

/** A failure as the client will see it. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  /** The field of the body at fault. */
  readonly param: string | null;
  readonly type: string;
  /** A name that clients act on. */
  readonly code: typeof CONTEXT_FULL | undefined;

  constructor(status: number, message: string, param?: string, options: ApiErrorOptions = {}) {
    super(message, options);
    this.status = status;
    this.param = param ?? null;
    this.type = options.type ?? TYPES[status] ?? 'BadRequestError';
    this.code = options.code;
  }

  /** OpenAI's shape. As in vLLM, `code` is the status, unless the error has a name. */
  get body() {
    return { error: { message: this.message, type: this.type, param: this.param, code: this.code ?? this.status } };
  }

  /** Anthropic's shape. Its clients know a full context only by the words "prompt is too long". */
  get anthropicBody() {
    const type = ANTHROPIC_TYPES[this.status] ?? (this.status < 500 ? 'invalid_request_error' : 'api_error');
    const lacksWords = this.code === CONTEXT_FULL && !this.message.startsWith(TOO_LONG);
    const message = lacksWords ? `${TOO_LONG}: ${this.message}` : this.message;
    return { type: 'error', error: { type, message }, request_id: null };
  }
}

/** The body does not have the shape that the route takes. vLLM gives these a `type` of their own. */
export function malformed(message: string, param?: string): ApiError {
  return new ApiError(400, message, param, { type: 'Bad Request' });
}

const TYPES: Partial<Record<number, string>> = {
  401: 'AuthenticationError',
  403: 'PermissionDeniedError',
  404: 'NotFoundError',
  413: 'RequestTooLargeError',
  429: 'RateLimitError',
  500: 'InternalServerError',
  503: 'ServiceUnavailableError',
};

const ANTHROPIC_TYPES: Partial<Record<number, string>> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  503: 'overloaded_error',
};

const STATUSES: Partial<Record<ErrorCode, number>> = {
  invalid_request: 400,
  unsupported: 400,
  invalid_grammar: 400,
  unenforceable: 400,
  limit_exceeded: 400,
  template_error: 400,
  grammar_dead_end: 400,
  busy: 429,
  // Only a client that has left aborts a request, so this status reaches the log alone.
  aborted: 499,
  engine_unavailable: 503,
  disposed: 503,
};

/** Gives a runtime's parameter, such as `tools[2].parameters`, the name that it has in a request body. */
export type WireName = (param: string) => string;

/** What to tell the client about anything thrown. An unforeseen fault tells it nothing, and is kept as the cause. */
export function apiErrorOf(error: unknown, wireName: WireName = (param) => param): ApiError {
  if (error instanceof ApiError) return error;
  if (TenonError.isInstance(error)) {
    if (error.code === 'context_overflow') {
      // Some clients look for the code in the message, and LangChain looks for these words in a stream.
      const message = `${error.message} The input exceeds the context window (${CONTEXT_FULL}).`;
      return new ApiError(400, message, wireName(error.param ?? 'messages'), { code: CONTEXT_FULL, cause: error });
    }
    const status = STATUSES[error.code] ?? 500;
    if (error.param === undefined) return new ApiError(status, error.message, undefined, { cause: error });
    const param = wireName(error.param);
    const opensWithParam = error.message.startsWith(`${error.param} `);
    const message = opensWithParam ? `\`${param}\`${error.message.slice(error.param.length)}` : error.message;
    return new ApiError(status, message, param, { cause: error });
  }
  // Fastify, and the hooks of an app that mounts the API, put a status on what they throw.
  const status = isObject(error) && typeof error.statusCode === 'number' ? error.statusCode : 500;
  const message = status < 500 ? messageOf(error) : 'The server failed. Its log has the cause.';
  return new ApiError(status, message, undefined, { cause: error });
}

/** Logs a fault of the server in full. A refusal may quote the request, so only its status and field are logged. */
export function logError(log: FastifyBaseLogger, error: ApiError): void {
  if (error.status >= 500 && error.cause !== undefined) log.error({ err: error.cause }, 'request failed');
  else log.info({ status: error.status, param: error.param }, 'request refused');
}

export function sendError(reply: FastifyReply, thrown: unknown): void {
  const error = apiErrorOf(thrown);
  logError(reply.log, error);
  if (error.status === 401) reply.header('www-authenticate', 'Bearer');
  if (error.status === 429 || error.status === 503) reply.header('retry-after', 1);
  reply
    .code(error.status)
    .type('application/json')
    .send(speaksAnthropic(reply.request) ? error.anthropicBody : error.body);
}

/** The path decides. On a route that the APIs share, or that does not exist, the header of Anthropic's clients does. */
function speaksAnthropic({ url, headers }: FastifyRequest): boolean {
  const api = /^[^?]*\/v1\/(messages|chat|responses)\b/.exec(url)?.[1];
  return api ? api === 'messages' : 'anthropic-version' in headers;
}
