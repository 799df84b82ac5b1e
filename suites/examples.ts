// Runs every program in examples/ from the build, with no terminal.
import { ok } from 'node:assert';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT, run } from '../support/commands.ts';
import { check } from './report.ts';

const names = (await readdir(join(ROOT, 'examples'))).filter((name) => name.endsWith('.ts'));
for (const name of names) {
  await check(`examples/${name} runs, prints and ends by itself`, async () => {
    const { stdout } = await run(process.execPath, ['--import', 'tsx', join('examples', name)]);
    ok(stdout.trim(), 'it printed nothing');
  });
}
