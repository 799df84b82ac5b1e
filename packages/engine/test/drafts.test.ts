import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftLength } from '../src/drafting/draft-length.ts';
import { TYPICAL_COST } from '../src/drafting/pass-cost.ts';
import { createRandom } from '../src/sampling/random.ts';
import { reciter, toyEngine } from './toy-model.ts';

/** The passes that a model needs to write this reply, and the draft tokens in them. */
async function costOf(prompt, text, hints) {
  const { reply, forward } = await toyEngine({ model: reciter(text) });
  // A seed fixes the assumed cost of a pass, which is otherwise timed.
  const result = await reply(`${prompt}>`, { hints, maxTokens: 1000, sampling: { temperature: 0, seed: 1 } });
  expect(result.text).toBe(text);
  const rows = forward.passes.flat().flatMap((entry) => entry.rows || []);
  const tokens = result.usage.completionTokens;
  return { tokens, passes: rows.length, drafted: rows.reduce((sum, count) => sum + count - 1, 0) };
}

describe('few passes are needed', () => {
  const prompt = 'How far is it from Trondheim to Copenhagen?';

  test.each([
    ['JSON', (from, to) => `{"name": "route_length", "arguments": {"origin": "${from}", "destination": "${to}"}}`],
    ['Python', (from, to) => `[route_length(origin="${from}", destination="${to}")]`],
    ['tags', (from, to) => `[route_length]\n[origin]\n${from}\n[/origin]\n[destination]\n${to}\n[/destination]`],
  ])('for a call in %s, with values from the prompt', async (_, call) => {
    const { tokens, passes } = await costOf(prompt, call('Trondheim', 'Copenhagen'), [call('', '')]);
    expect(passes).toBeLessThan(tokens / 4);
  });

  test('for lines of the prompt that are copied into a JSON string', async () => {
    const lines =
      'Order oak planks.\nSharpen chisels.\nGlue up a top.\nSend invoices.\nBuy sandpaper.\nMend our roof.\n';
    const { tokens, passes } = await costOf(lines, JSON.stringify({ content: lines }), ['{"content": ""}']);
    expect(passes).toBeLessThan(tokens / 8);
  });
});

test('text that copies nothing is hardly slowed', async () => {
  const random = createRandom(1);
  const letter = () => 'defghijklmnop  '[Math.floor(random() * 15)];
  const noise = () => Array.from({ length: 500 }, letter).join('');
  const { tokens, passes, drafted } = await costOf(noise(), noise(), []);
  expect(passes + drafted * TYPICAL_COST.extraToken).toBeLessThan(tokens * 1.05);
});

test('a seeded reply is the same with drafts on and off, whatever the prompt, hints and sampling', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', ' the', 'cat', '": "', '"', '\n', '\\', '0', 'é', '<end>'),
  });
  const sampling = fc.record({
    seed: fc.nat(),
    temperature: fc.constantFrom(0, 0.5, 1),
    topP: fc.constantFrom(0.8, 1),
    frequencyPenalty: fc.constantFrom(0, 0.1),
  });
  const [on, off] = [await toyEngine(), await toyEngine({ drafts: false })];
  const property = fc.asyncProperty(
    text,
    fc.array(text, { maxLength: 3 }),
    sampling,
    async (prompt, hints, sampling) => {
      const replies = [on, off].map(({ reply }) => reply(`a${prompt}`, { hints, sampling, maxTokens: 40 }));
      const [drafted, plain] = await Promise.all(replies);
      expect(drafted.ids).toEqual(plain.ids);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect(on.forward.passes.length).toBeLessThan(off.forward.passes.length);
});

describe("a draft's length", () => {
  test('takes in all that is sure, and nothing hopeless', () => {
    expect([draftLength([1, 1, 1, 0.01], 0.2), draftLength([0, 0], 0.2), draftLength([], 0.2)]).toEqual([3, 0, 0]);
  });

  test('crosses an even chance for a short run, and not for a long one', () => {
    const after = (run) => draftLength([1, ...Array(run).fill(0.5)], 0.2);
    expect([after(3), after(20)]).toEqual([4, 1]);
  });

  test('shrinks as wrong tokens get dearer', () => {
    const chances = [0.9, 0.6, 0.4, 0.2, 0.1];
    expect(draftLength(chances, 1)).toBeLessThan(draftLength(chances, 0.1));
  });
});
