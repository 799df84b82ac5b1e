import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('gemma4', {
  reasoning: 'gemma4',
  samples: ['<|tool_call>call:save{text:bare,tags:[\'a\',"b"]}<tool_call|>'],
});
