import { testConformance } from '../../parser-kit/test/conformance.ts';
import { CODE_FAMILIES } from '../src/code-families.ts';
import { JSON_FAMILIES } from '../src/json-families.ts';
import { TAGGED_FAMILIES } from '../src/tagged-families.ts';

for (const [[name], , ...others] of [...JSON_FAMILIES, ...TAGGED_FAMILIES, ...CODE_FAMILIES]) {
  testConformance(name, { reasoning: ['inkling', 'kimi_k3'].includes(name) ? name : undefined });
  for (const { signs } of others) if (signs) testConformance(name, { template: signs.join(' ') });
}
