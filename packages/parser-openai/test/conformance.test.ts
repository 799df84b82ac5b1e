import { testConformance } from '../../parser-kit/test/conformance.ts';

testConformance('openai', {
  samples: [
    '<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant',
    '<|channel|>final<|message|>Yes.<|return|>',
    ' to=functions.save<|channel|>commentary json<|message|>{}<|call|>',
  ],
});
