import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CHAT_TEMPLATE, type TemplateTool, TOKENIZER } from '@tenon/core';
import type { WeightFormat } from '@tenon/engine';
import type { Forward } from '../../packages/engine/src/forward.ts';
import { withForward } from '../../support/forward.ts';
import { meanDivergence } from '../../support/logits.ts';

const call = (name: string, input: object) =>
  `<tool_call>\n${JSON.stringify({ name, arguments: input })}\n</tool_call>`;

/** Calls and prose. The calls are text, so that a template with no tools renders them too. */
const TURNS = [
  'Book me a train from Lyon to Turin on the third of May, and tell me what the weather will be there.',
  `${call('book_train', { origin: 'Lyon', destination: 'Turin', date: '2026-05-03', passengers: 1 })}\n${call('get_forecast', { city: 'Turin', date: '2026-05-03', unit: 'celsius' })}`,
  'Thanks. Why do trains take so long to stop?',
  'A steel wheel on a steel rail has very little grip, which is what makes a train cheap to move and hard to stop. ' +
    'If the brakes are applied too hard, the wheels lock and slide, and the train takes even longer. A freight train ' +
    'may also weigh thousands of tonnes, and its air brakes act one wagon after another as the pressure falls along ' +
    'the pipe. For these reasons a driver cannot stop on sight, and relies on signals that give warning well ahead.',
  'Write a Python function for the stopping distance, and save it as brakes.py.',
  call('write_file', {
    path: 'brakes.py',
    content:
      'def stopping_distance(speed, deceleration):\n    """Metres, from metres a second."""\n    return speed ** 2 / (2 * deceleration)\n',
  }),
];

const TOOLS = Object.entries({
  book_train: { origin: 'string', destination: 'string', date: 'string', passengers: 'integer' },
  get_forecast: { city: 'string', date: 'string', unit: 'string' },
  write_file: { path: 'string', content: 'string' },
}).map(([name, types]): TemplateTool => {
  const properties = Object.fromEntries(Object.entries(types).map(([key, type]) => [key, { type }]));
  const description = name.replace('_', ' ');
  return { type: 'function', function: { name, description, parameters: { type: 'object', properties } } };
});

interface Comparison {
  model: string;
  gguf: string | undefined;
  weights: WeightFormat;
  threads: number;
  scratch: string;
}

interface Conversation {
  tokens: number[];
  /** The rows that predict the replies. */
  replies: { from: number; to: number }[];
}

/**
 * Prints how far the weights are from float32. A GGUF file is run in float32 too, which gives what its rounding costs
 * and leaves out llama.cpp's rounding of activations, and then with the weights, which gives what requantizing adds.
 */
export async function measureAccuracy({ model, gguf, weights, threads, scratch }: Comparison): Promise<void> {
  const { conversation, width, own } = await withForward(model, { weights, threads }, async (forward, host) => {
    const [template, tokenizer] = [await host.get(CHAT_TEMPLATE), await host.get(TOKENIZER)];
    const messages = TURNS.map((content, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content }));
    const upTo = (turn: number) => {
      const variables = { add_generation_prompt: turn % 2 === 1, enable_thinking: false };
      return tokenizer.encode(template.render({ messages: messages.slice(0, turn), tools: TOOLS, variables }));
    };
    // A row predicts the token after its own. The line break that follows a reply's end is the template's.
    const replies = [1, 3, 5].map((turn) => ({ from: upTo(turn).length - 1, to: upTo(turn + 1).length - 2 }));
    const conversation = { tokens: upTo(TURNS.length), replies };
    return { conversation, width: forward.vocabularySize, own: await replyLogits(forward, conversation) };
  });
  const cacheDir = join(scratch, 'weights');
  const once = (name: string, format: WeightFormat) =>
    withForward(name, { threads, weights: format, cacheDir }, (forward) => replyLogits(forward, conversation)).finally(
      () => rmSync(cacheDir, { recursive: true, force: true }),
    );
  const exact = await once(model, 'float32');
  const report = (label: string, logits: Float32Array) =>
    console.log(`  ${meanDivergence(exact, logits, width).toFixed(4)}  ${label}`);
  console.log(`Accuracy: the mean KL from float32, over ${exact.length / width} positions of calls and prose`);
  report(weights, own);
  if (!gguf) return;
  report('the GGUF file', await once(gguf, 'float32'));
  report(`the GGUF file as ${weights}`, await once(gguf, weights));
}

async function replyLogits(forward: Forward, { tokens, replies }: Conversation): Promise<Float32Array> {
  const parts: Float32Array[] = [];
  let position = 0;
  for (const { from, to } of replies) {
    parts.push(
      ...(await forward.pass([{ sequence: 0, position, tokens: tokens.slice(position, to), rows: to - from }])),
    );
    position = to;
  }
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)));
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / Float32Array.BYTES_PER_ELEMENT);
}
