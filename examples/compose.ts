// A runtime composed by hand, with a local tool and a plugin that adds an RxJS operator.
import { checkpoint } from '@tenon/checkpoint';
import { constraints } from '@tenon/constraints';
import { CHAT_OPERATOR, createRuntime, type Plugin, tool } from '@tenon/core';
import { onnxEngine } from '@tenon/engine';
import { hermes } from '@tenon/parser-hermes';
import { tap } from 'rxjs';

const tokenMeter: Plugin = {
  name: 'token-meter',
  contract: 1,
  setup(host) {
    host.provide(CHAT_OPERATOR, () => () => tap((event) => event.type === 'finish' && console.error(event.usage)));
  },
};

const multiply = tool({
  name: 'multiply',
  description: 'Multiplies two numbers.',
  parameters: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] },
  execute: ({ a, b }) => a * b,
});

const runtime = await createRuntime({
  plugins: [checkpoint('ibm-granite/granite-4.0-350m'), onnxEngine(), constraints(), hermes(), tokenMeter],
  tools: [multiply],
});
for await (const event of runtime.run('What is 1234 times 5678?')) {
  if (event.type === 'text') process.stdout.write(event.text);
  if (event.type === 'done') console.log();
}
await runtime.dispose();
