import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('mistral', { reasoning: 'mistral' });
testConformance('mistral', { template: '[CALL_ID] and [ARGS]' });
testConformance('mistral', { template: '[TOOL_CALLS] alone' });
