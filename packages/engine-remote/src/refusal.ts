import { type ErrorCode, TenonError } from '@tenon/core';

/** A server's answer with an error status. */
export class RefusalError extends TenonError {
  readonly status: number;

  constructor(status: number, message: string) {
    const [code, remedy] = meaningOf(status);
    super(code, message, { remedy });
    this.status = status;
  }
}

function meaningOf(status: number): [code: ErrorCode, remedy?: string] {
  if (status === 400 || status === 413 || status === 422) return ['invalid_request'];
  if (status === 429) return ['busy', 'Try again later.'];
  if (status === 401 || status === 403) return ['invalid_config', "Give the server's API key (--engine-api-key)."];
  if (status === 408 || (status >= 502 && status <= 504)) return ['engine_unavailable'];
  if (status >= 500) return ['engine_failed'];
  return ['invalid_config', 'Check the URL, the kind of server, and the name of the served model.'];
}
