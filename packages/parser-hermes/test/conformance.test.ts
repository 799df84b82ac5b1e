import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('hermes', { reasoning: 'qwen3', samples: ['<tool_call>{"arguments": "{}", "name": "save"}'] });
testConformance('hermes', { template: '<tool_call>{' });
