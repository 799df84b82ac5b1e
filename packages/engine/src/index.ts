export type { DeviceChoice } from './choosing/choose-device.ts';
export {
  listPreparedModels,
  type PreparedCacheOptions,
  type PreparedModel,
  removePreparedModel,
} from './models/cache.ts';
export type { PrepareOptions } from './models/cache-entry.ts';
export { type PrepareModelOptions, prepareModel } from './models/prepare-model.ts';
export { onnxEngine } from './onnx-engine.ts';
export { describeDevice } from './open-forward.ts';
export type { OnnxEngineOptions, SchedulingOptions } from './options.ts';
export { clearPrefixCache, describePrefixCache } from './prefixes/prefix-store.ts';
export type { WeightFormat } from './weights/formats/table.ts';
