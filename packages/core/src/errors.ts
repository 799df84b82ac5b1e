import { inspect } from 'node:util';

/** Why something failed. Codes are stable; messages are for people and may change. */
export type ErrorCode =
  // The request is at fault.
  | 'invalid_request'
  | 'unsupported'
  | 'context_overflow'
  | 'invalid_grammar'
  | 'unenforceable'
  | 'limit_exceeded'
  | 'template_error'
  // The runtime is put together wrongly.
  | 'invalid_config'
  | 'plugin_missing'
  | 'plugin_doubled'
  | 'plugin_cycle'
  | 'plugin_incompatible'
  | 'unknown_parser'
  | 'parser_mismatch'
  // The model's files.
  | 'model_not_found'
  | 'download_failed'
  | 'damaged_file'
  | 'write_failed'
  | 'unsupported_model'
  // Work under way.
  | 'busy'
  | 'engine_unavailable'
  | 'engine_failed'
  | 'grammar_dead_end'
  | 'tool_server_failed'
  | 'invalid_state'
  | 'aborted'
  | 'disposed';

/** What a {@link TenonError} can carry beside its code and message. */
export interface TenonErrorOptions {
  /** What to do about it, as a sentence. It is also appended to the message. */
  remedy?: string | undefined;
  /** The request field at fault, such as `toolChoice` or `tools[2].parameters`. */
  param?: string | undefined;
  cause?: unknown;
}

const MARK = Symbol.for('tenon.error');

/** Every error that Tenon throws on purpose. Bad model output and failed tools are values, never errors. */
export class TenonError extends Error {
  override readonly name = 'TenonError';
  readonly code: ErrorCode;
  readonly remedy: string | undefined;
  readonly param: string | undefined;

  constructor(code: ErrorCode, message: string, options: TenonErrorOptions = {}) {
    super(
      options.remedy ? `${message} ${options.remedy}` : message,
      'cause' in options ? { cause: options.cause } : {},
    );
    this.code = code;
    this.remedy = options.remedy;
    this.param = options.param;
    Object.defineProperty(this, MARK, { value: true });
  }

  /** Like `instanceof`, but also true for an error from another copy of this package. */
  static isInstance(error: unknown): error is TenonError {
    return error instanceof Error && MARK in error;
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  const { message, code, errors } = error as { message?: unknown; code?: unknown; errors?: unknown };
  const isCoded = typeof code === 'string' || typeof code === 'number';
  if (error instanceof Error) {
    // A failed connection is an AggregateError with no message of its own.
    return (
      error.message ||
      (Array.isArray(errors) && errors.map(messageOf).join('; ')) ||
      String(isCoded ? code : error.name)
    );
  }
  if (typeof message !== 'string' || !message) return inspect(error, { breakLength: Number.POSITIVE_INFINITY });
  return isCoded ? `${message} (${code})` : message;
}

/** Something that did not stop the work, but that the caller should know. */
export interface Warning {
  /** A stable name in snake case, such as `unenforced_keyword`. */
  code: string;
  message: string;
}
