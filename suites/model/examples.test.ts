// Runs every program in examples/ from the build, with no terminal. The demo has a file of its own.
import { ok } from 'node:assert';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { builtTenon, ROOT } from '../../support/needs.ts';

builtTenon();
const names = (await readdir(join(ROOT, 'examples'))).filter((name) => name.endsWith('.ts') && name !== 'demo.ts');
for (const name of names) {
  test(`examples/${name} runs, prints and ends by itself`, async () => {
    const { stdout } = await run(process.execPath, ['--import', 'tsx', join('examples', name)]);
    ok(stdout.trim(), 'it printed nothing');
  });
}
