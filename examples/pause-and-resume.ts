// A run that pauses for approval as JSON, and is resumed by another runtime, which could be in another process.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime, fileStore, tool } from '@tenon/core';
import { standard } from '@tenon/standard';
import { z } from 'zod';

let refunds = 0;
const refund = tool({
  name: 'refund_order',
  description: 'Refunds an order.',
  parameters: z.object({ order: z.int() }),
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded. Refunds made so far: ${++refunds}.`,
});
const open = () => createRuntime({ plugins: standard(), tools: [refund] });

const first = await open();
const paused = await first.run('Refund order 1042.', { approve: () => ({ type: 'pause' }) }).result();
await first.dispose();
if (paused.status !== 'paused') throw new Error(`The model made no call, and said: ${paused.text}`);
const saved = JSON.stringify(paused.state);
for (const call of paused.waiting) console.log('Waiting:', call.name, call.arguments);

const folder = mkdtempSync(join(tmpdir(), 'tenon-runs-'));
const second = await open();
const decisions = Object.fromEntries(paused.waiting.map(({ id }) => [id, { type: 'approve' } as const]));
// The store remembers the call, so a second click on "approve" refunds nothing more.
for (const click of [1, 2]) {
  const { text } = await second.resume(JSON.parse(saved), decisions, { store: fileStore(folder) }).result();
  console.log(`Resume ${click}, with ${refunds} refund made in all: ${text}`);
}
await second.dispose();
rmSync(folder, { recursive: true });
