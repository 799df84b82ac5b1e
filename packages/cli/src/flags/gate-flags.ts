import { type ApprovalRule, messageOf, type Plugin, readRules, TenonError, type Tool } from '@tenon/core';
import { ruleNamesTool } from '@tenon/core/internal';
import type { Command } from 'commander';
import { parseJson, readText, repeatedKey } from '../files.ts';
import { showWarning } from '../terminal/status.ts';
import { repeated } from './values.ts';

/** The flags that say which calls may run. */
export interface GateFlags {
  allow?: string[];
  denyTool?: string[];
  rules?: string[];
  audit?: string;
}

/** What those flags come to. */
export interface FlaggedGate {
  rules: ApprovalRule[];
  plugins: Plugin[];
  /** Warns of each rule that names none of these tools, since a misspelt denial would protect nothing. */
  checkAgainst(tools: readonly Tool[]): void;
}

export function addGateFlags(command: Command): Command {
  return command
    .option('--allow <tool>', "run a tool unasked: its server's name for it, the prefixed name or a glob", repeated)
    .option('--deny-tool <tool>', 'never run a tool, whatever else allows it', repeated)
    .option('--rules <file>', 'rules as JSON, tried after --deny-tool and before --allow', repeated)
    .option('--audit <file>', 'add each decision on a call to this file, as JSON Lines');
}

export async function flaggedGate({ allow = [], denyTool = [], rules = [], audit }: GateFlags): Promise<FlaggedGate> {
  const sourced: { source: string; rule: ApprovalRule }[] = [
    ...denyTool.map((tool) => ({ source: `--deny-tool ${tool}`, rule: { action: 'deny' as const, tool } })),
    ...(await Promise.all(rules.map(rulesIn))).flat(),
    ...allow.map((tool) => ({ source: `--allow ${tool}`, rule: { action: 'allow' as const, tool } })),
  ];
  return {
    rules: sourced.map(({ rule }) => rule),
    plugins: audit === undefined ? [] : [(await import('@tenon/trace')).auditLog(audit)],
    checkAgainst(tools) {
      for (const { source, rule } of sourced) {
        if (!(rule.tool ?? rule.server) || tools.some((tool) => ruleNamesTool(rule, tool, { tools }))) continue;
        showWarning({
          message: `${source} matches no tool. Give a tool's own name or SERVER__NAME, as "tenon tools" lists them.`,
        });
      }
    },
  };
}

async function rulesIn(path: string) {
  const text = await readText(path);
  const value = parseJson(text, path);
  try {
    const key = repeatedKey(text);
    if (key) throw new Error(`${key} stands twice in one object, and only the second would count.`);
    const rules = readRules(value, ({ message }) => showWarning({ message: `${path}: ${message}` }));
    return rules.map((rule, index) => ({ source: `${path}: rules[${index}]`, rule }));
  } catch (cause) {
    throw new TenonError('invalid_config', `${path}: ${messageOf(cause)}`, { cause });
  }
}
