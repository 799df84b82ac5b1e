// The parts of the JSON Schemas of paused runs and of sessions.

export const string = { type: 'string' };
const count = { type: 'integer', minimum: 0 };
export const listOf = (items: object) => ({ type: 'array', items });
export const object = (properties: object, optional: object = {}) => ({
  type: 'object',
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
});
const call = object({ id: string, name: string, arguments: string });

export const MESSAGES = listOf(
  object(
    { role: { enum: ['system', 'developer', 'user', 'assistant', 'tool'] }, content: string },
    { name: string, reasoning: string, toolCalls: listOf(call), toolCallId: string },
  ),
);

const progress = (ofWaiting: object) => ({
  runId: { type: 'string', pattern: '^[\\w-]{1,64}$' },
  steps: count,
  pending: listOf({
    anyOf: [
      object({ call, status: { const: 'waiting' }, definition: string, binding: string }, ofWaiting),
      object({ call, status: { enum: ['ok', 'error', 'denied', 'invalid', 'unknown'] }, content: string }),
    ],
  }),
  usage: object({ promptTokens: count, cachedTokens: count, completionTokens: count, reasoningTokens: count }),
  retries: count,
  failedCalls: listOf(string),
  gate: object({ approvedTools: listOf(string), uncertainCalls: listOf(string) }),
});

/** The members of a state, but for its messages. */
export const PROGRESS = progress({
  origin: object({ server: string, name: string }),
  shown: object({}),
  edit: object({}),
  allowed: { enum: ['rule', 'person'] },
  askedAs: string,
  inner: object({}),
});

const { runId: _, gate: __, ...OWN } = PROGRESS;
export const INNER_STATE = object({ ...OWN, messages: MESSAGES });

const PROGRESS_1 = progress({ allowed: object({ type: { enum: ['rule', 'approve', 'edit'] } }) });

/** A state's schema, by its format. */
export const STATE_FORMATS = new Map([
  [1, object({ ...PROGRESS_1, messages: MESSAGES })],
  [2, object({ ...PROGRESS, messages: MESSAGES }, { session: string })],
]);
