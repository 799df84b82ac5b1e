export type { ApiLimits, ApiOptions } from './options.ts';
export { openaiApi } from './plugin.ts';
export { createServer, type ServerOptions } from './standalone.ts';
