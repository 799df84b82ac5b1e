import { type ApprovalRule, type Runtime, rulesForTool, type ToolSource } from '@tenon/core';
import type { Inventory, ToolInfo } from './protocol.ts';

/** The servers and the tools as they are now, with what the gate would do about each tool. */
export async function inventoryOf(
  runtime: Runtime,
  sources: readonly ToolSource[],
  rules: readonly ApprovalRule[],
): Promise<Inventory> {
  const tools = await runtime.tools();
  const neighbours = { tools, servers: sources.flatMap(({ servers = [] }) => servers) };
  return {
    servers: sources.flatMap((source) => source.states?.() ?? []),
    tools: tools.map((tool) => {
      const fitting = rulesForTool(rules, tool, neighbours);
      const policy: ToolInfo['policy'] = fitting.map((rule) => {
        const { action, when, reason: _, ...conditions } = rule;
        const source = `rule ${rules.indexOf(rule) + 1}, ${JSON.stringify(conditions)}${when ? ', if the arguments fit it' : ''}`;
        return { action, source };
      });
      if (fitting.every(({ when }) => when))
        policy.push({ action: tool.needsApproval ? 'ask' : 'allow', source: 'the default' });
      const { name, origin, description, parameters } = tool;
      return { name, server: origin?.server, description, parameters, policy };
    }),
  };
}
