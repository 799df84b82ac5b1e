// The main job, as a user's program. The install suite copies it beside each kind of install.
import { createRuntime } from '@tenon/core';
import { mcp } from '@tenon/mcp-bridge';
import { standard } from '@tenon/standard';

const [prompt = '', cacheDir, workerPath] = process.argv.slice(2);
const runtime = await createRuntime({
  plugins: [standard(undefined, { cacheDir, workerPath }), mcp({ config: 'mcp.json' })],
  rules: [{ action: 'allow', tool: 'read_text_file' }],
});
const result = await runtime.run(prompt, { parallelToolCalls: false, sampling: { temperature: 0 } }).result();
console.log(result.text);
await runtime.dispose();
