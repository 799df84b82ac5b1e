import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@tenon/core';
import type OpenAI from 'openai';

/** What became of one request. `miscopied` is the model's own slip: a whole reply that holds nobody's code. */
export type Outcome = 'right' | 'miscopied' | 'mixed' | 'lost' | 'left';

interface Asking {
  client: OpenAI;
  model: string;
  code: string;
  signal: AbortSignal;
  /** Called for each piece of a stream that the model wrote. */
  onOutput(): void;
}

const description = 'Records a code.';
const parameters = { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] };
const record = { name: 'record', description, parameters, strict: true };

const callRequest = ({ model, code }: Asking) => ({
  model,
  messages: [{ role: 'user' as const, content: `Record the code ${code}.` }],
  tools: [{ type: 'function' as const, function: record }],
  tool_choice: { type: 'function' as const, function: { name: record.name } },
  temperature: 0,
});

function argumentsOf({ choices }: OpenAI.ChatCompletion): string {
  const [call, ...others] = choices[0]?.message.tool_calls ?? [];
  if (call?.type !== 'function' || others.length > 0) throw new Error('the reply is not one call');
  return JSON.parse(call.function.arguments).code;
}

/** The ways to ask the model to repeat a code. Each resolves to what it wrote, once the reply is complete. */
const WAYS: readonly ((asking: Asking) => Promise<string>)[] = [
  async (asking) =>
    argumentsOf(await asking.client.chat.completions.create(callRequest(asking), { signal: asking.signal })),
  async (asking) => {
    const stream = asking.client.chat.completions.stream(callRequest(asking), { signal: asking.signal });
    return argumentsOf(await stream.on('tool_calls.function.arguments.delta', asking.onOutput).finalChatCompletion());
  },
  async ({ client, model, code, signal, onOutput }) => {
    const format = { type: 'json_schema', name: 'code', schema: parameters } as const;
    const request = {
      model,
      input: `The code is ${code}. What is the code?`,
      text: { format },
      temperature: 0,
      max_output_tokens: 32,
    };
    const stream = client.responses.stream(request, { signal }).on('response.output_text.delta', onOutput);
    const { status, output } = await stream.finalResponse();
    const [part] = output[0]?.type === 'message' ? output[0].content : [];
    if (part?.type !== 'output_text' || status === 'in_progress') throw new Error('the response has no finished text');
    return part.text;
  },
];

/** Nine digits, spread so that a slip in one request's code does not make another's. */
export const codeOf = (index: number) => String(100_000_000 + (((index + 1) * 556_230_589) % 900_000_000));

/**
 * Sends request number `index`. Every third client leaves: at its first output, or after a delay that finds it in the
 * queue or under way.
 */
export async function send(client: OpenAI, model: string, index: number, codes: ReadonlySet<string>): Promise<Outcome> {
  const controller = new AbortController();
  const { signal } = controller;
  const leaves = index % 3 === 2;
  const leave = () => leaves && controller.abort();
  const way = Math.floor(index / 3) % WAYS.length;
  if (way === 0 || index % 2 === 0) sleep((index * 37) % 1000, undefined, { ref: false }).then(leave);
  const code = codeOf(index);
  try {
    const written = (await WAYS[way]?.({ client, model, code, signal, onOutput: leave })) ?? '';
    const found = written.match(/\d{9}/g) ?? [];
    if (found.some((other) => other !== code && codes.has(other))) return 'mixed';
    if (written.includes(code)) return 'right';
    console.error(`Request ${index} got ${JSON.stringify(written)} for ${code}.`);
    return 'miscopied';
  } catch (error) {
    if (signal.aborted) return 'left';
    console.error(`Request ${index} was lost: ${messageOf(error)}`);
    return 'lost';
  }
}
