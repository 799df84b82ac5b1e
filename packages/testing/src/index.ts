export { ENGINE_CHECKS, type EngineCheck, type EngineSubject } from './engine-conformance.ts';
export { type EngineReply, engineReply } from './engine-reply.ts';
