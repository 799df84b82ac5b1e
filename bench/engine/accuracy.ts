import { CHAT_TEMPLATE, TOKENIZER } from '@tenon/core';
import { logitsOf, meanDivergence } from '../../packages/engine/test/logits.ts';
import { withForward } from '../../suites/forward.ts';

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

/** Prints how far int8 is from float32, whose weights are prepared in `scratch`. */
export async function measureAccuracy(model: string, threads: number, scratch: string): Promise<void> {
  const messages = TURNS.map((content, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content }));
  const { tokens, width, rough } = await withForward(model, { threads }, async (forward, host) => {
    const text = (await host.get(CHAT_TEMPLATE)).render({ messages, tools: [], variables: {} });
    const tokens = (await host.get(TOKENIZER)).encode(text);
    return { tokens, width: forward.vocabularySize, rough: await logitsOf(forward, tokens, [128]) };
  });
  const exact = await withForward(model, { threads, weights: 'float32', cacheDir: scratch }, (forward) =>
    logitsOf(forward, tokens, [128]),
  );
  const divergence = meanDivergence(exact, rough, width).toFixed(4);
  console.log(
    `Accuracy: int8 is within a mean KL of ${divergence} of float32, over ${tokens.length} positions of calls and prose`,
  );
}
