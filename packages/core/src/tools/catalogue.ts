import { checkDefinition } from '../chat/check-request.ts';
import type { Tool } from '../contracts/tools.ts';
import { messageOf, TenonError, type Warning } from '../errors.ts';
import type { Validators } from '../schema/validators.ts';
import { checkTool } from './checks.ts';

/** The tools that can be offered. A server's bad tool is left out with a warning; the user's own is an error. */
export function usableTools(tools: readonly Tool[], validators: Validators, warn: (warning: Warning) => void): Tool[] {
  const usable = new Map<string, Tool>();
  for (const tool of tools) {
    try {
      checkDefinition(tool, 'tool');
      checkTool(tool);
      if (typeof tool.execute !== 'function') throw new Error('It has no execute function.');
      if (usable.has(tool.name)) throw new Error('Another tool has the same name.');
      validators.for(tool.parameters ?? {});
      usable.set(tool.name, tool);
    } catch (cause) {
      const message = `The tool ${JSON.stringify(tool.name)} cannot be used. ${messageOf(cause)}`;
      if (!tool.origin) throw new TenonError('invalid_config', message, { cause });
      warn({ code: 'tool_left_out', message });
    }
  }
  return [...usable.values()];
}
