// A web page that streams a run, and lets a person approve, edit or deny its calls.
// Run `npx tsx examples/web-approval/main.ts`, and open the address that it prints.
import { createRuntime, tool } from '@tenon/core';
import { standard } from '@tenon/standard';
import { z } from 'zod';
import { approvalApp } from './app.ts';

const postMessage = tool({
  name: 'post_message',
  description: 'Posts a message to a chat channel.',
  parameters: z.object({ channel: z.string(), text: z.string() }),
  needsApproval: true,
  execute: ({ channel }) => `The message was posted to ${channel}.`,
});

const runtime = await createRuntime({
  plugins: standard(),
  tools: [postMessage],
  defaults: { parallelToolCalls: false },
});
console.log(await approvalApp(runtime).listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }));
