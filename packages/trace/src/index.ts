export type * from './lines.ts';
export { trace } from './trace.ts';
