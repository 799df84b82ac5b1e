import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime, type Plugin } from '@tenon/core';
import { mcp } from '@tenon/mcp-bridge';

const server = (name: string, ...args: string[]) => ({
  command: process.execPath,
  args: [createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});

/** One task that needs a tool of each of three reference servers, each call taking the result of the one before. */
export async function runTask(plugins: Plugin[], toolSelection: false | undefined) {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'task-')));
  const [numbers, graph] = [join(folder, 'numbers.txt'), join(folder, 'memory.jsonl')];
  await writeFile(numbers, '4817 and 2596');
  const memory = { ...server('memory'), env: { MEMORY_FILE_PATH: graph } };
  const runtime = await createRuntime({
    plugins: [plugins, mcp({ servers: { files: server('filesystem', folder), demo: server('everything'), memory } })],
    toolSelection,
    // The demonstration server has tools that fetch from the network and show the environment.
    rules: ['files__*', 'memory__*', 'get-sum'].map((tool) => ({ action: 'allow', tool })),
  });
  try {
    const task = `Read the text file ${numbers}. Then get the sum of the two numbers in it. Then create an entity named "Total" in the knowledge graph, with the sum as its observation.`;
    const started = performance.now();
    // Left free, a small model writes the nested arguments of the last call wrongly.
    const run = runtime.run(task, { parallelToolCalls: false, strictLevel: 'parameter', maxSteps: 6, maxTokens: 256 });
    let offered: string[] = [];
    for await (const event of run) if (event.type === 'tools-offered') offered = event.names;
    const { messages, usage } = await run.result();
    const seconds = (performance.now() - started) / 1000;
    const calls = messages.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
    const isDone = /Total.*7413/.test(await readFile(graph, 'utf8').catch(() => ''));
    return { tools: (await runtime.tools()).length, offered, isDone, seconds, promptTokens: usage.promptTokens, calls };
  } finally {
    await runtime.dispose();
    await rm(folder, { recursive: true });
  }
}
