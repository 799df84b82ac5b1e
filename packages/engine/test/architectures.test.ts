import { TenonError } from '@tenon/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeArchitecture } from '../src/architectures/describe.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const { llama, 'granite 4': granite } = TINY_CONFIGS;
const failure = (code, pattern) => expect.objectContaining({ code, message: expect.stringMatching(pattern) });

test.each([
  [{ ...llama, model_type: 'falcon' }, /"falcon".*ONNX export.*remote engine/],
  [{ ...llama, model_type: 'constructor' }, /"constructor"/],
  [{ ...llama, quantization_config: { bits: 4 } }, /quantized already/],
  [{ ...llama, rope_scaling: { rope_type: 'dynamic' } }, /"dynamic"/],
  [{ ...llama, hidden_act: 'relu' }, /"relu"/],
  [{ ...llama, quantization_config: { quant_method: 'compressed-tensors', format: 'pack-quantized' } }, /compressed-t/],
  [{ ...granite, layer_types: ['attention', 'conv', 'mamba', 'mamba'] }, /"conv"/],
  [{ ...TINY_CONFIGS['nemotron h with experts'], n_group: 2 }, /by groups/],
  [{ model_type: 'mistral3', text_config: { ...llama, model_type: 'mistral4' } }, /"mistral4"/],
])('what cannot be built is refused by name (%#)', (config, pattern) => {
  expect(() => describeArchitecture(config)).toThrow(failure('unsupported_model', pattern));
});

test.each([
  [{ hidden_size: '64' }, /"hidden_size" must be a whole number/],
  [{ num_hidden_layers: 257 }, /from 1 to 256/],
  [{ num_key_value_heads: 3 }, /must divide/],
  [{ ...granite, layer_types: ['mamba'] }, /too few/],
  [{ ...TINY_CONFIGS['gpt-oss'], num_experts_per_tok: 7 }, /more experts/],
  [{ ...TINY_CONFIGS['nemotron h'], hybrid_override_pattern: '--' }, /no layer looks/],
])('an impossible config.json is reported with the field at fault (%#)', (fields, pattern) => {
  expect(() => describeArchitecture({ ...llama, ...fields })).toThrow(failure('damaged_file', pattern));
});

test.each([
  ['qwen2', '....'],
  ['qwen2 with windows', '..ww'],
  ['mistral', 'wwww'],
  ['mistral with no window', '....'],
  ['exaone 4', 'www.'],
  ['gemma 3', 'wwwww.'],
])('%s has windows in the layers %s', (name, pattern) => {
  const { layers } = describeArchitecture(TINY_CONFIGS[name]);
  expect(layers.map(({ mixer }) => (mixer.window ? 'w' : '.')).join('')).toBe(pattern);
});

test('any value in any field gives a description or a Tenon error', () => {
  const edits = fc
    .constantFrom(...Object.values(TINY_CONFIGS))
    .chain((config) => fc.tuple(fc.constant(config), fc.constantFrom(...Object.keys(config)), fc.jsonValue()));
  fc.assert(
    fc.property(edits, ([config, key, value]) => {
      try {
        return describeArchitecture({ ...config, [key]: value }).layers.length > 0;
      } catch (error) {
        return TenonError.isInstance(error);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
