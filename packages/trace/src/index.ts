export { type AuditLine, auditLog } from './audit-log.ts';
export type * from './lines.ts';
export { trace } from './trace.ts';
