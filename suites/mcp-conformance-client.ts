// The client that the MCP conformance harness starts: the bridge behind a gate, calling each tool once.
import { createGate } from '@tenon/core';
import { connectMcp } from '@tenon/mcp-bridge';

const bridge = await connectMcp({
  servers: { harness: { url: process.argv.at(-1) } },
  onElicit: () => ({ action: 'accept' }),
  onWarning({ message }) {
    console.error(message);
    process.exitCode = 1;
  },
});
const gate = createGate({ tools: [bridge], rules: [{ action: 'allow' }] });
const calls = (await gate.tools()).map(({ name, origin }) => ({
  id: name,
  name,
  arguments: origin?.name === 'add_numbers' ? '{"a": 2, "b": 3}' : '{}',
}));
for (const { status, content } of await gate.execute(calls)) {
  console.error(content);
  if (status !== 'ok') process.exitCode = 1;
}
await bridge.close();
