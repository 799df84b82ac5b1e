import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('pythonic', {
  reasoning: 'deepseek_r1',
  samples: ["<|python_start|>[save(text='''a''')]<|python_end|>", '<|python_tag|>[save()]'],
});
