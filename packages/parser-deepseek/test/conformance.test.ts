import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('deepseek_v3', { reasoning: 'deepseek_r1' });
testConformance('deepseek_v31', { reasoning: 'deepseek_v3' });
testConformance('deepseek_v32', { reasoning: 'deepseek_v3' });
testConformance('deepseek_v4', { reasoning: 'deepseek_v3' });
