import type { LanguageModelV3ReasoningPart, SharedV3ProviderOptions } from '@ai-sdk/provider';

/** What a provider wants back with a call: its own marks on it, and the signed thoughts that led to it. */
export interface Memo {
  providerOptions?: SharedV3ProviderOptions;
  thoughts: LanguageModelV3ReasoningPart[];
}
