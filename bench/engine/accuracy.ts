import { CHAT_TEMPLATE, type TemplateTool, TOKENIZER } from '@tenon/core';
import { withForward } from '../../support/forward.ts';
import { logitsOf, meanDivergence } from '../../support/logits.ts';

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

/** Prints how far int8 is from float32, whose weights are prepared in `scratch`. */
export async function measureAccuracy(model: string, threads: number, scratch: string): Promise<void> {
  const { tokens, replies, width, rough } = await withForward(model, { threads }, async (forward, host) => {
    const [template, tokenizer] = [await host.get(CHAT_TEMPLATE), await host.get(TOKENIZER)];
    const messages = TURNS.map((content, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content }));
    const upTo = (turn: number) => {
      const variables = { add_generation_prompt: turn % 2 === 1 };
      return tokenizer.encode(template.render({ messages: messages.slice(0, turn), tools: TOOLS, variables }));
    };
    // A row predicts the token after its own. The line break that follows a reply's end is the template's.
    const replies = [1, 3, 5].map((turn) => ({ from: upTo(turn).length - 1, to: upTo(turn + 1).length - 2 }));
    const tokens = upTo(TURNS.length);
    return { tokens, replies, width: forward.vocabularySize, rough: await logitsOf(forward, tokens, [128]) };
  });
  const exact = await withForward(model, { threads, weights: 'float32', cacheDir: scratch }, (forward) =>
    logitsOf(forward, tokens, [128]),
  );

  const report = (label: string, spans: { from: number; to: number }[]) => {
    let [sum, count] = [0, 0];
    for (const { from, to } of spans) {
      const rows = (logits: Float32Array) => logits.subarray(from * width, to * width);
      sum += meanDivergence(rows(exact), rows(rough), width) * (to - from);
      count += to - from;
    }
    console.log(
      `Accuracy: a mean KL of ${(sum / count).toFixed(4)} from float32, over the ${count} positions of ${label}`,
    );
  };
  report('the replies (calls and prose)', replies);
  report('the whole conversation', [{ from: 0, to: tokens.length }]);
}
