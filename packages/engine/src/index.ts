export { onnxEngine } from './onnx-engine.ts';
export type { OnnxEngineOptions, SchedulingOptions } from './options.ts';
