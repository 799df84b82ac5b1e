import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('qwen3_xml', { reasoning: 'qwen3', samples: ['<function=save>\n<parameter=text>\na\n</function>'] });
testConformance('mimo', { reasoning: 'mimo' });
