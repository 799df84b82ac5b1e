import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';

const FILES = {
  'monday.txt':
    'Order 40 oak planks from the sawmill.\nSharpen the chisels before the class.\nCall the landlord about the roof.\n',
  'tuesday.txt': 'Glue up the table top.\nSend the invoice for the two chairs.\nBuy sandpaper, 120 and 240 grit.\n',
};

/**
 * The five requests of an agent run on the reference filesystem server, with its real tools and results. Each holds
 * the same earlier calls whatever a model replied, so that both servers are given the same work.
 */
export async function agentRequests(): Promise<object[]> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'notes-')));
  const client = new Client({ name: 'bench', version: '1' });
  try {
    for (const [name, text] of Object.entries(FILES)) await writeFile(join(folder, name), text);
    const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [server, folder], stderr: 'ignore' }),
    );
    const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      function: { name, description, parameters: inputSchema },
    }));
    const calls = [
      { name: 'list_directory', arguments: { path: folder } },
      ...Object.keys(FILES).map((name) => ({ name: 'read_text_file', arguments: { path: join(folder, name) } })),
      { name: 'write_file', arguments: { path: join(folder, 'week.txt'), content: Object.values(FILES).join('') } },
    ];
    const task = `List the folder ${folder}, read each file in it, and then write all their lines to ${join(folder, 'week.txt')}.`;
    const messages: object[] = [{ role: 'user', content: task }];
    const next = () => ({
      messages: [...messages],
      tools,
      parallel_tool_calls: false,
      temperature: 0,
      max_tokens: 256,
    });
    const requests = [next()];
    for (const [index, call] of calls.entries()) {
      const { content } = CallToolResultSchema.parse(await client.callTool(call));
      const id = `call_${index}`;
      const made = { id, type: 'function', function: { name: call.name, arguments: JSON.stringify(call.arguments) } };
      const result = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
      messages.push(
        { role: 'assistant', content: '', tool_calls: [made] },
        { role: 'tool', tool_call_id: id, content: result },
      );
      requests.push(next());
    }
    return requests;
  } finally {
    await client.close();
    await rm(folder, { recursive: true });
  }
}
