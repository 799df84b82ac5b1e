import { checkOptions, type KnownOptions, TenonError, type Warning } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { closestMatch } from 'leven';
import type { McpOAuthConfig, McpOptions, McpServerConfig, McpServerOptions } from '../options.ts';

/** The longest that a timer can wait. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** What a field must be, and how to read it. `undefined` refuses the value. */
type Kind = [expected: string, read: (value: unknown) => unknown];

const asText = (value: unknown) => (['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined);
const isText = (value: unknown) => asText(value) !== undefined;

const TEXT: Kind = ['a string', (value) => (typeof value === 'string' && value.trim()) || undefined];
const FLAG: Kind = ['true or false', (value) => (typeof value === 'boolean' ? value : undefined)];
const OBJECT: Kind = ['an object', (value) => (isObject(value) ? value : undefined)];
const LIST: Kind = [
  'a list of strings',
  (value) => (Array.isArray(value) && value.every(isText) ? value.map(String) : undefined),
];
const TABLE: Kind = [
  'an object of strings',
  (value) =>
    isObject(value) && Object.values(value).every((item) => item === null || isText(item)) ? value : undefined,
];
const AMOUNT: Kind = [
  'a number above 0',
  (value) => (typeof value === 'number' && value > 0 ? Math.min(Math.ceil(value), MAX_TIMER_MS) : undefined),
];

const FILE_FIELDS: Record<keyof McpServerConfig, Kind> = {
  type: [
    '"stdio", "http" or "sse"',
    (value) => /^(?:streamable[-_]?(?=http))?(stdio|http|sse)$/.exec(asText(value)?.toLowerCase() ?? '')?.[1],
  ],
  command: TEXT,
  args: LIST,
  env: TABLE,
  envFile: TEXT,
  cwd: TEXT,
  url: TEXT,
  headers: TABLE,
  oauth: OBJECT,
  disabled: FLAG,
  trusted: FLAG,
  include: LIST,
  exclude: LIST,
  startTimeoutMs: AMOUNT,
  timeoutMs: AMOUNT,
  maxCallMs: AMOUNT,
  maxResultLength: AMOUNT,
};

const FIELDS: Record<keyof McpServerOptions, Kind> = {
  ...FILE_FIELDS,
  authProvider: OBJECT,
  authorizationCode: ['a function', (value) => (typeof value === 'function' ? value : undefined)],
  client: OBJECT,
  transport: ['a transport', (value) => (typeof value === 'function' || isObject(value) ? value : undefined)],
};

const OAUTH: KnownOptions<McpOAuthConfig> = {
  clientId: 'string',
  clientSecret: 'string',
  clientMetadataUrl: 'string',
  scope: 'string',
  callbackPort: 'number',
};

/** Keys that only describe a server, so that nothing is lost by passing over them. */
const REMARKS = /^(?:name|description|version|gallery|\/\/.*|[$_]?comment)$/;

/** What other hosts call the keys that choose tools. */
const SPELLINGS = new Map([
  ['includeTools', 'include'],
  ['excludeTools', 'exclude'],
  ['disabledTools', 'exclude'],
]);

/** Refuses an unknown key in the option `servers`, which is Tenon's own. */
export function checkServers(servers: McpOptions['servers']): void {
  const known = Object.fromEntries(Object.keys(FIELDS).map((key) => [key, true])) as KnownOptions<McpServerOptions>;
  for (const [server, entry] of Object.entries(servers ?? {})) {
    checkOptions(`The MCP server "${server}"`, entry, known);
    checkOptions(`"oauth" of the MCP server "${server}"`, entry?.oauth, OAUTH);
  }
}

/** The fields of a server in a config, which other hosts share. A key with no effect here is only a warning. */
export function configFields(server: string, entry: object, warn: (warning: Warning) => void): McpServerConfig {
  const known: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(entry)) {
    if (value === undefined || value === null || REMARKS.test(key)) continue;
    // Some hosts spell `type` as `transport`.
    const name = key === 'transport' && typeof value === 'string' ? 'type' : key;
    if (Object.hasOwn(FILE_FIELDS, name)) known[name] = value;
    else warn(ignoredKey(key, `the MCP server "${server}"`, hintFor(key, FILE_FIELDS)));
  }
  return readFields(server, { ...known, oauth: oauthFields(server, known.oauth, warn) });
}

function oauthFields(server: string, given: unknown, warn: (warning: Warning) => void): McpOAuthConfig | undefined {
  if (!isObject(given)) return undefined;
  const owner = `"oauth" of the MCP server "${server}"`;
  // Some hosts spell `scope` as `scopes`, and give a list.
  const { scopes, scope = scopes, ...rest } = given;
  const known: Record<string, unknown> = { scope: Array.isArray(scope) ? scope.join(' ') : scope };
  for (const [key, value] of Object.entries(rest)) {
    if (Object.hasOwn(OAUTH, key)) known[key] = value;
    else warn(ignoredKey(key, owner, hintFor(key, OAUTH)));
  }
  checkOptions<McpOAuthConfig>(owner, known, OAUTH);
  return known;
}

/** Checks the values of a server's fields, whose keys are known. */
export function readFields(server: string, entry: object): McpServerOptions {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(entry)) {
    if (value === undefined || value === null) continue;
    const [expected, read] = FIELDS[key as keyof McpServerOptions];
    fields[key] = read(value);
    if (fields[key] === undefined) {
      throw new TenonError('invalid_config', `"${key}" of the MCP server "${server}" must be ${expected}.`);
    }
  }
  return fields;
}

/** The warning for a key that another host would honour. */
export function ignoredKey(key: string, owner: string, hint = ''): Warning {
  const risk = key.startsWith('sandbox') ? 'Servers run with all of your rights, in no sandbox.' : hint;
  return {
    code: 'mcp_ignored_key',
    message: `"${key}" of ${owner} is not supported, and has no effect. ${risk}`.trim(),
  };
}

/** Names the key of Tenon's that an unknown one may be a slip for. */
function hintFor(key: string, known: object): string {
  const nearest = SPELLINGS.get(key) ?? closestMatch(key.slice(0, 100), Object.keys(known), { maxDistance: 2 });
  return nearest ? `Did you mean "${nearest}"?` : '';
}
