export { type AiSdkModelOptions, aiSdkModel } from './chat-model/ai-sdk-model.ts';
export { languageModel } from './language-model.ts';
