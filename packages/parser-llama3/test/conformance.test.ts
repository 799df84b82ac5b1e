import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('llama3_json', {
  reasoning: 'deepseek_r1',
  samples: ['<|python_tag|>{"type": "function", "name": "save", "parameters": {}}'],
});
