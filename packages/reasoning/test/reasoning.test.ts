import { describe, expect, test } from 'vitest';
import { PROSE, parsersNamed, testReading } from '../../parser-kit/test/support.ts';

const THINK_TAGS = ['deepseek_r1', 'deepseek_v3', 'qwen3', 'glm45', 'glm47', 'step3p5', 'mimo'];
const CLOCK = '<tool_call>{"name": "clock"}</tool_call>';

describe.each([...THINK_TAGS.map((name) => [name, '<think>', '</think>']), ['mistral', '[THINK]', '[/THINK]']])(
  '%s',
  (name, open, close) => {
    testReading(parsersNamed('hermes', name), [
      [
        'drops the newlines that frame a thought',
        `\n${open}\nHm.\n${close}\n\nYes.`,
        { reasoning: 'Hm.', content: 'Yes.' },
      ],
      [
        'starts inside a thought that the prompt opened',
        `Hm.${close}${CLOCK}`,
        { startsInReasoning: true, reasoning: 'Hm.', calls: [['clock', {}]] },
      ],
      ['reads no call from an unclosed thought', open + CLOCK, { reasoning: CLOCK }],
      [
        'keeps half a closer at the limit',
        `${open}Hm.${close.slice(0, 4)}`,
        { finish: 'length', reasoning: `Hm.${close.slice(0, 4)}` },
      ],
      ['a second closer is text', `${open}a${close}b${close}`, { reasoning: 'a', content: `b${close}` }],
      ['a thought after text is text', `Well ${open}a${close}`, PROSE],
    ]);

    test('finds from the end of the prompt whether a thought is open', () => {
      const { startsInside } = parsersNamed(undefined, name).reasoningParser;
      const prompts = [`A:${open}\n`, `A:${open}`, `A:${open}\n\n${close}\n\n`, `${open} in a question. A:`];
      expect(prompts.map(startsInside)).toEqual([true, true, false, false]);
    });
  },
);

describe('gemma4', () => {
  const thought = (text) => `<|channel>thought\n${text}<channel|>`;
  const find = (text) => `<|tool_call>call:find{q:<|"|>${text}<|"|>}<tool_call|>`;

  testReading(parsersNamed('gemma4', 'gemma4'), [
    [
      'opens after a call',
      `${find('a')}${thought('Hm.')}Yes.`,
      { reasoning: 'Hm.', content: 'Yes.', calls: [['find', { q: 'a' }]] },
    ],
    ['does not open inside a call', find(thought('Hm.')), { calls: [['find', { q: thought('Hm.') }]] }],
    [
      'keeps the newline between two thoughts',
      `${thought('One.\n')}A${thought('Two.\n')}B`,
      { reasoning: 'One.\nTwo.', content: 'AB' },
    ],
    ['another channel is text', '<|channel>other\na<channel|>', PROSE],
  ]);
});

test("openai_gptoss goes only with Harmony's parser", () => {
  expect(parsersNamed('openai', 'openai_gptoss').reasoningParser.names).toEqual(['openai_gptoss']);
  expect(() => parsersNamed('hermes', 'openai_gptoss')).toThrow('cannot be paired');
});
