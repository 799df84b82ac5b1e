import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('glm45', { reasoning: 'glm45' });
testConformance('glm47', { reasoning: 'glm47' });
