import { expect, test } from 'vitest';
import { tenon } from './tenon.ts';

const SMOL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

test('the default model is healthy, and the cost of tools is given', async () => {
  const { stdout, code } = await tenon(['doctor']);
  expect(stdout).toMatch(/Tool call parser +hermes.*Read back +yes.*\d+ tokens.*No problems/s);
  expect(code).toBe(0);
});

test('the wrong parser is named, with the right one', async () => {
  const { stdout, code } = await tenon(['doctor', '--tool_call_parser', 'mistral']);
  expect(stdout).toMatch(/"mistral" cannot read.*Use --tool-call-parser hermes/s);
  expect(code).toBe(1);
});

test('a template without tools is reported, and the remedy mends it', async () => {
  expect((await tenon(['doctor', SMOL])).stdout).toMatch(/leaves tools out.*chatml-tools/s);
  expect((await tenon(['doctor', SMOL, '--chat-template', 'chatml-tools'])).stdout).toContain('No problems');
});
