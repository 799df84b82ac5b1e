// A plugin on the token stream: it stops a reply that has begun to repeat itself.
import { createRuntime, type Plugin, TOKEN_OPERATOR } from '@tenon/core';
import { scriptedModel } from '@tenon/testing';
import { takeWhile } from 'rxjs';

const WINDOW = 120;
/** Whether the text is one piece four times over or more: then its start comes again within the first quarter. */
const isLoop = (text: string) => text.length === WINDOW && text.includes(text.slice(0, -WINDOW / 4), 1);

const loopGuard: Plugin = {
  name: 'loop-guard',
  contract: 1,
  setup(host) {
    // Completing stops the engine, and the reply ends with the reason `length`.
    host.provide(TOKEN_OPERATOR, () => () => {
      let recent = '';
      return takeWhile(({ text }) => {
        recent = (recent + text).slice(-WINDOW);
        return !isLoop(recent);
      });
    });
  },
};

// A real model loops only now and then, so a script stands in for one. Beside `standard()` the guard works alike.
const stuck = scriptedModel([`I will check the file. ${'Let me check again. '.repeat(1000)}`]);
const runtime = await createRuntime({ plugins: [stuck, loopGuard] });
const { message, finishReason, usage } = await runtime
  .chat({ messages: [{ role: 'user', content: 'Go on.' }] })
  .result();
console.log(message.content);
console.log(`Ended by "${finishReason}" after ${usage.completionTokens} tokens.`);
await runtime.dispose();
