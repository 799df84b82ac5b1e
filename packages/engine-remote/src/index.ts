export type { RemoteEngineOptions, RemoteServer } from './options.ts';
export { remoteEngine } from './plugin.ts';
