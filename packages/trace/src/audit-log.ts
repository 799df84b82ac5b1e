import { type AuditRecord, CONTRACT_VERSION, type Plugin, TenonError, TOOL_HOOKS } from '@tenon/core';
import { LineFile } from './line-file.ts';

/** One line of an audit log. */
export type AuditLine = { format: 1; kind: 'tenon-audit' } & AuditRecord;

/**
 * Adds each decision of the gate to a file of JSON Lines, which only its owner can read. A call whose line cannot be
 * written does not run.
 */
export function auditLog(path: string): Plugin {
  if (typeof path !== 'string' || !path) throw new TenonError('invalid_config', 'auditLog() takes the path of a file.');
  return {
    name: 'audit-log',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(TOOL_HOOKS, () => {
        const file = new LineFile(path, 'tenon-audit', 'audit log');
        host.onDispose(() => file.close());
        return { name: 'audit-log', audit: (record) => file.append(record) };
      });
    },
  };
}
