import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { builtTenon } from '../../support/needs.ts';

test("each built package's public API is what its report in api/ says", async () => {
  builtTenon();
  await run(process.execPath, ['scripts/api-reports.mjs']);
});
