export { DEFAULT_EMBEDDING_MODEL, type StandardEmbedderOptions, standardEmbedder } from './embedder.ts';
export { standardParsers } from './parsers.ts';
export { DEFAULT_MODEL, type StandardOptions, standard } from './standard.ts';
