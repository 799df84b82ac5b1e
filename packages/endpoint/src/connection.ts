import { type BackendFailure, messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import OpenAI, { APIConnectionError, APIError } from 'openai';

/** A client that sends the endpoint's own key and nothing else, and keeps it out of every error. */
export interface Connection {
  client: OpenAI;
  label: string;
  explain(error: unknown): BackendFailure;
}

/** The longest delay that a timer takes. The runtime has a limit of its own. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** Reads the whole body of a refusal: not every endpoint puts its reason under `error`. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    const error = isObject(body) && !body.error ? { error: body } : body;
    return super.makeStatusError(status, error, text, headers);
  }
}

export function connectionOf(address: string, givenKey: string | undefined): Connection {
  const url = urlOf(address);
  const key = keyOf(givenKey);
  const baseURL = url.origin + (url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1');
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const client = new Client({
    baseURL,
    defaultQuery: Object.fromEntries(url.searchParams),
    // The client takes keys, an organisation and more headers from OPENAI_* variables. All of its headers are replaced.
    apiKey: 'unused',
    fetch: (target, init) => fetch(target, { ...init, headers }),
    logLevel: 'off',
    maxRetries: 0,
    timeout: NO_TIMEOUT,
  });
  const explain = (error: unknown): BackendFailure => {
    const failure = failureOf(error);
    return { ...failure, message: key ? failure.message.replaceAll(key, '[key]') : failure.message };
  };
  return { client, label: `The endpoint at ${baseURL}`, explain };
}

function failureOf(error: unknown): BackendFailure {
  if (error instanceof APIConnectionError) return { status: 'unreachable', message: messageOf(rootCause(error)) };
  if (!(error instanceof APIError)) return { message: messageOf(rootCause(error)) };
  return {
    // An error inside a stream has no status of its own, but may name one.
    status: error.status ?? (/^[45]\d\d$/.test(String(error.code)) ? Number(error.code) : undefined),
    code: `${error.code} ${error.type}`,
    message: error.message.replace(/^\d{3} /, ''),
    retryAfter: error.headers?.get('retry-after') ?? undefined,
  };
}

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

/** The text is never repeated in an error, because it may hold a password. */
function urlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new TenonError('invalid_config', "The endpoint's URL is not an http or https URL.", {
      remedy: 'Write it like http://localhost:8080/v1.',
      param: 'url',
    });
  }
  if (!url.username && !url.password) return url;
  throw new TenonError('invalid_config', "The endpoint's URL holds a user's name or a password.", {
    remedy: 'Give the key with --engine-api-key (apiKey).',
    param: 'url',
  });
}

function keyOf(given: string | undefined): string | undefined {
  const key = given?.trim() || undefined;
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw new TenonError('invalid_config', "The endpoint's API key holds characters that no HTTP header can.", {
    remedy: 'Copy it again, as one line of ASCII.',
    param: 'apiKey',
  });
}
