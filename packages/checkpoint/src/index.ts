export { type CheckpointOptions, checkpoint } from './checkpoint.ts';
export { type CachedModel, type CacheOptions, listCachedModels, removeCachedModel } from './files/cached-models.ts';
export { CHATML_TOOLS_TEMPLATE } from './template/chatml-tools.ts';
