import { APIError } from 'openai';
import type { Body } from './body.ts';

type Change = (body: Body) => Body;

const without =
  (field: string): Change =>
  (body) => ({ ...body, [field]: undefined });
const withoutInMessages =
  (field: string): Change =>
  (body) => ({ ...body, messages: body.messages.map((message) => ({ ...message, [field]: undefined })) });

/** Fields that some endpoints refuse, and that a request can do without. Each is known by the word in the refusal. */
const CHANGES: Readonly<Record<string, Change>> = {
  max_completion_tokens: ({ max_tokens, ...body }) => ({ max_completion_tokens: max_tokens, ...body }),
  stream_options: without('stream_options'),
  // The runtime keeps to the limit of calls itself.
  parallel_tool_calls: without('parallel_tool_calls'),
  reasoning: withoutInMessages('reasoning'),
  reasoning_content: withoutInMessages('reasoning_content'),
};

/** Learns from an endpoint's refusals which fields it does not take. */
export class Quirks {
  readonly #learnt = new Set<Change>();

  /** The body as this endpoint is known to take it. */
  fit(body: Body): Body {
    return [...this.#learnt].reduce((fitted, change) => change(fitted), body);
  }

  /** Posts the body, and again without each field that a refusal names. A change is kept only if it helped. */
  async send<Reply>(body: Body, post: (body: Body) => Promise<Reply>): Promise<Reply> {
    const tried: Change[] = [];
    for (let sent = this.fit(body); ; ) {
      try {
        const reply = await post(sent);
        for (const change of tried) this.#learnt.add(change);
        return reply;
      } catch (error) {
        const change = changeFor(error, sent);
        if (!change) throw error;
        tried.push(change);
        sent = change(sent);
      }
    }
  }
}

function changeFor(error: unknown, body: Body): Change | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return undefined;
  const words = new Set(`${error.param} ${error.message}`.split(/\W+/));
  const size = JSON.stringify(body).length;
  const applies = ([word, change]: [string, Change]) => words.has(word) && JSON.stringify(change(body)).length !== size;
  return Object.entries(CHANGES).find(applies)?.[1];
}
