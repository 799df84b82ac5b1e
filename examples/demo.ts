// What `npm start` runs: `tenon run`, with the reference MCP filesystem server on a scratch folder.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printable } from '../packages/cli/src/terminal/printable.ts';

const NOTE = 'The team meeting has moved to Thursday at 10:00.';
const TASK = 'Read note.txt, then write a one-line reminder about it to reminder.txt.';

const tenon = join(import.meta.dirname, '..', 'bin', 'tenon.js');
const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

const scratch = mkdtempSync(join(tmpdir(), 'tenon-demo-'));
const folder = join(scratch, 'files');
mkdirSync(folder);
writeFileSync(join(folder, 'note.txt'), NOTE);

// Two of the server's 14 tools: a short list is read sooner, and leaves a small model less to get wrong.
const files = { command: process.execPath, args: [server, folder], include: ['read_text_file', 'write_file'] };
writeFileSync(join(scratch, 'mcp.json'), JSON.stringify({ mcpServers: { files } }));

const args = ['run', '--mcp-config', 'mcp.json', '--allow', 'read_text_file'];
console.error(`
A small model, running on this computer, is given an MCP file server and a scratch folder.
A rule allows reading. Writing needs your approval. The first run downloads the model (about 700 MB).

$ tenon ${args.join(' ')} "${TASK}"
`);

// Ctrl-C is for the command. This process stays, to remove the folder.
process.on('SIGINT', () => {});
const { status } = spawnSync(process.execPath, [tenon, ...args, TASK], { cwd: scratch, stdio: 'inherit' });

if (status === 0) {
  const written = readdirSync(folder).filter((name) => name !== 'note.txt');
  console.error();
  for (const name of written)
    console.error(printable(`${name} now holds: ${readFileSync(join(folder, name), 'utf8')}`));
  if (written.length === 0)
    console.error('No new file was written. Run `npm start` in a terminal, and answer y to allow it.');
  console.error('Next, try `npx tenon chat`, or your own servers with `npx tenon run --mcp-config FILE PROMPT`.');
}
rmSync(scratch, { recursive: true });
process.exitCode = status ?? 1;
