export { hybridRanking } from './hybrid-ranking.ts';
export { type OnnxEmbedderOptions, onnxEmbedder } from './onnx-embedder.ts';
export type { Pooling } from './recipe.ts';
