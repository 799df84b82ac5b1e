// An agent whose tools come from an MCP server, with a rule that looks at the arguments.
import { createRequire } from 'node:module';
import { createRuntime } from '@tenon/core';
import { mcp } from '@tenon/mcp-bridge';
import { standard } from '@tenon/standard';

const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');
const everything = { command: process.execPath, args: [server, 'stdio'], include: ['get-sum', 'echo'] };

const runtime = await createRuntime({
  plugins: [...standard(), mcp({ servers: { everything } })],
  // There is no `approve`, so whatever no rule allows is denied.
  rules: [{ action: 'allow', tool: 'get-sum', when: ({ a, b }) => Number(a) + Number(b) < 1_000_000 }],
});
for await (const event of runtime.run('What is the sum of 1234 and 5678?')) {
  if (event.type === 'decision') console.log(`${event.record.name}: ${event.record.decision}, by ${event.record.by}`);
  if (event.type === 'done') console.log(event.result.text);
}
await runtime.dispose();
