import { checkOptions, type KnownOptions } from '../check-options.ts';
import type { ChatRequest, ChatSettings } from '../contracts/chat-request.ts';
import type { Sampling } from '../contracts/engine.ts';

/** The settings of a reply. Those with a range or a list of values have them checked with the request. */
export const CHAT_SETTINGS: KnownOptions<ChatSettings> = {
  sampling: 'object',
  maxTokens: true,
  stop: 'array',
  parallelToolCalls: 'boolean',
  maxToolCalls: true,
  strictLevel: ['auto', 'function', 'parameter'],
  enforceStrictTools: 'boolean',
  keyOrder: ['any', 'schema'],
  enableInReasoning: 'boolean',
  reasoningBudget: true,
  keepToolsInPrompt: 'boolean',
  shieldMarkers: 'boolean',
  templateVariables: 'object',
  inspect: 'boolean',
};

const REQUEST: KnownOptions<ChatRequest> = {
  ...CHAT_SETTINGS,
  messages: true,
  tools: 'array',
  unlistedTools: 'array',
  toolChoice: true,
  answer: 'object',
  stopIds: 'array',
  continueFinalMessage: 'boolean',
  logprobs: true,
  signal: 'object',
};

const SAMPLING: KnownOptions<Sampling> = {
  temperature: true,
  topK: true,
  topP: true,
  minP: true,
  repetitionPenalty: true,
  presencePenalty: true,
  frequencyPenalty: true,
  logitBias: 'object',
  seed: true,
};

/** Refuses a request with a field that Tenon does not know. */
export function checkFields(request: ChatRequest): void {
  checkOptions('the request', request, REQUEST, 'invalid_request');
  checkOptions('sampling', request.sampling, SAMPLING, 'invalid_request');
}

/** Refuses defaults with a setting that Tenon does not know. */
export function checkDefaults(defaults: ChatSettings | undefined): void {
  checkOptions('defaults', defaults, CHAT_SETTINGS);
  checkOptions('defaults.sampling', defaults?.sampling, SAMPLING);
}

/** Only the settings of a reply, out of options that hold more. */
export function chatSettingsOf(options: ChatSettings): ChatSettings {
  return Object.fromEntries(Object.entries(options).filter(([key]) => Object.hasOwn(CHAT_SETTINGS, key)));
}
