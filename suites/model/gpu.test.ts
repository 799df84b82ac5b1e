import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { programEnv } from '../../support/commands.ts';
import { builtTenon, useGpu } from '../../support/needs.ts';

useGpu();
const tenon = (env: NodeJS.ProcessEnv, ...args: string[]) =>
  spawnSync(process.execPath, [builtTenon(), ...args], { env: { ...programEnv(), ...env }, encoding: 'utf8' });

test('the real model answers on the GPU', () => {
  const { stdout, stderr } = tenon({}, 'run', '--device', 'gpu', '--max-tokens', '8', 'What is the capital of France?');
  expect(stdout, stderr).toContain('Paris');
});

test('with no adapter, asking for the GPU ends with status 1 and says so', () => {
  const none = { VK_ICD_FILENAMES: '/dev/null' };
  const { status, stderr } = tenon(none, 'run', '--device', 'gpu', 'Hello.');
  expect([status, stderr]).toEqual([1, expect.stringContaining('No GPU adapter was found.')]);
  expect(tenon(none, 'doctor').stdout).toMatch(/^Device +cpu\. .*(no GPU|No GPU)/m);
});
