import { checkOptions, type KnownOptions, type Runtime, TenonError, type Warning } from '@tenon/core';

/** Bounds on what clients can ask of the server. The runtime has its own, on tools, schemas and its queue. */
export interface ApiLimits {
  /** A larger body is answered with 413. The default is 8 MiB. */
  bodyBytes?: number | undefined;
  /** How many POST requests may be open at once; one more is answered with 429. The default is 512. */
  requests?: number | undefined;
  /** A client that takes nothing of its reply for so long is cut off. The default is 30 seconds. */
  stallMs?: number | undefined;
}

/** What is served, and to whom. */
export interface ApiOptions {
  /** The server never disposes of it. */
  runtime: Runtime;
  /** The names that requests may give as `model`. Replies carry the first. The default is the model's id. */
  modelNames?: readonly string[] | undefined;
  /** If there are any, every route but `/health` needs one of them as a bearer token or in `x-api-key`. */
  apiKeys?: readonly string[] | undefined;
  /** The web pages that may call the API, such as `https://app.example.com`, or `*`. The default is none. */
  allowedOrigins?: readonly string[] | undefined;
  /**
   * The names that the `Host` header may hold beside `localhost` and IP addresses, or `*`. The header is checked when
   * this is given, or when there is no key.
   */
  allowedHosts?: readonly string[] | undefined;
  /** False refuses `tool_choice: "auto"`, which is also what a request with tools and no choice means. */
  autoToolChoice?: boolean | undefined;
  limits?: ApiLimits | undefined;
  /** Told of each thing that a request asked for and did not get. The text may quote the request. It must not throw. */
  onWarning?: ((warning: Warning) => void) | undefined;
}

export const API_OPTIONS: KnownOptions<ApiOptions> = {
  runtime: 'object',
  modelNames: 'array',
  apiKeys: 'array',
  allowedOrigins: 'array',
  allowedHosts: 'array',
  autoToolChoice: 'boolean',
  limits: 'object',
  onWarning: 'function',
};

/** The runtime to serve, once the options are known to hold nothing but what `owner` takes. */
export function runtimeOf<Options extends ApiOptions>(
  owner: string,
  options: Options,
  known: KnownOptions<Options>,
): Runtime {
  checkOptions(owner, options, known);
  if (options?.runtime) return options.runtime;
  throw new TenonError('invalid_config', 'The API has nothing to serve.', { remedy: 'Pass it a `runtime`.' });
}

export function limitsOf({ limits: given }: ApiOptions): Record<keyof ApiLimits, number> {
  checkOptions('limits', given, { bodyBytes: 'number', requests: 'number', stallMs: 'number' });
  const limits = {
    bodyBytes: given?.bodyBytes ?? 8 * 1024 * 1024,
    requests: given?.requests ?? 512,
    stallMs: given?.stallMs ?? 30_000,
  };
  for (const [name, value] of Object.entries(limits)) {
    if (!Number.isSafeInteger(value) || value < 1) {
      throw new TenonError('invalid_config', `limits.${name} is ${value}.`, { remedy: 'Give a whole number above 0.' });
    }
  }
  return limits;
}
