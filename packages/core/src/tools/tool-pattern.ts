import type { Tool } from '../contracts/tools.ts';
import type { ApprovalRule } from './approval.ts';

type Named = Pick<Tool, 'name' | 'origin'>;

/** The tools and servers among which a pattern is read. */
export interface Neighbours {
  tools: readonly Named[];
  /** The keys of servers that may offer no tool now. */
  servers?: readonly string[] | undefined;
}

/** Whether a name fits a pattern in which `*` is any text and `?` any one character. */
export function matchesWildcard(pattern: string, name: string | undefined): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return name !== undefined && new RegExp(`^${source}$`, 'su').test(name);
}

/**
 * Whether a rule's `server` and `tool` name this tool. `tool` is a tool's own name, or `server__name`. Where it can be
 * read in several ways, `allow` takes only the likeliest, and `deny` and `ask` take all.
 */
export function ruleNamesTool(rule: ApprovalRule, tool: Named, neighbours: Neighbours): boolean {
  const { action, server, tool: pattern } = rule;
  const { origin } = tool;
  if (server !== undefined && !matchesWildcard(server, origin?.server)) return false;
  if (pattern === undefined) return true;
  if (!origin) return matchesWildcard(pattern, tool.name);

  const readings = readingsOf(pattern);
  if (action !== 'allow') {
    const fits = (part: string, name: string) => matchesWildcard(part, name) || matchesWildcard(part, spelled(name));
    return (
      pattern === tool.name ||
      matchesWildcard(pattern, origin.name) ||
      readings.some((reading) => fits(reading.server, origin.server) && fits(reading.name, origin.name))
    );
  }

  // A server chooses its tools' names, so one that looks like `server__name` counts only on a server that is named.
  if ((readings.length === 0 || server === origin.server) && matchesWildcard(pattern, origin.name)) return true;
  const origins = neighbours.tools.flatMap((other) => other.origin ?? []);
  const servers = [...new Set([...(neighbours.servers ?? []), ...origins.map((other) => other.server)])];
  const reading = readings.findLast((each) => servers.some((key) => fitsAlone(each.server, key, servers)));
  if (!reading || !fitsAlone(reading.server, origin.server, servers)) return false;
  const siblings = origins.filter((other) => other.server === origin.server).map(({ name }) => name);
  return pattern === tool.name || fitsAlone(reading.name, origin.name, siblings);
}

/** Each way to split a pattern into a server and a name, the shortest server first. */
function readingsOf(pattern: string): { server: string; name: string }[] {
  const splits = [...pattern.matchAll(/(?<=.)(?=__.)/gs)];
  return splits.map(({ index }) => ({ server: pattern.slice(0, index), name: pattern.slice(index + 2) }));
}

/** A name as a label spells it, which is where people copy it from. */
const spelled = (name: string) => name.replace(/[^\w-]/gu, '_');

/** Whether a name fits as it is, or in a spelling that it shares with no other. */
function fitsAlone(pattern: string, name: string, all: readonly string[]): boolean {
  if (matchesWildcard(pattern, name)) return true;
  const spelling = spelled(name);
  return matchesWildcard(pattern, spelling) && all.every((other) => other === name || spelled(other) !== spelling);
}
