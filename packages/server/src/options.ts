import { type Runtime, TenonError } from '@tenon/core';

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
  /** If there are any, every route but `/health` needs one of them as a bearer token. */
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
}

export function limitsOf({ limits: given }: ApiOptions): Record<keyof ApiLimits, number> {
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
