export { standardParsers } from './parsers.ts';
export { DEFAULT_MODEL, type StandardOptions, standard } from './standard.ts';
