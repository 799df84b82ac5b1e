export { type CheckpointOptions, checkpoint } from './checkpoint.ts';
export { type CachedModel, type CacheOptions, listCachedModels, removeCachedModel } from './files/cached-models.ts';
export { compileChatTemplate } from './template/chat-template.ts';
export { CHATML_TOOLS_TEMPLATE } from './template/chatml-tools.ts';
