import { createCallId } from '../chat/reading.ts';
import type { ToolDefinition } from '../contracts/messages.ts';
import type { Parser } from '../contracts/parser.ts';
import { outlineOf, type SchemaOutline } from '../schema/outline.ts';

const MAX_DEPTH = 2;
/** In a whole call: a limit for each object would be cubed by a recursive schema. */
const MAX_KEYS = 48;

/** The skeleton of each tool's call: what the model is likely to write, less the values. */
export function callHints(tools: readonly ToolDefinition[], parser: Parser | undefined): string[] {
  return tools.flatMap(({ name, parameters }) => {
    const call = { id: createCallId(parser), name, arguments: skeletonOf(outlineOf(parameters)) };
    try {
      return parser?.writeCalls?.([call]) ?? [];
    } catch {
      // A hint only saves time, so a call that this syntax cannot write goes without.
      return [];
    }
  });
}

function skeletonOf(root: SchemaOutline): string {
  let keysLeft = MAX_KEYS;

  function emptyObject(outline: SchemaOutline, depth: number): string {
    const keys = depth > MAX_DEPTH || keysLeft === 0 ? [] : outline.keys.slice(0, keysLeft);
    keysLeft -= keys.length;
    const members = keys.map((key) => `${JSON.stringify(key)}: ${emptyValue(outline.property(key), depth + 1)}`);
    return `{${members.join(', ')}}`;
  }

  function emptyValue(outline: SchemaOutline, depth: number): string {
    const { types } = outline;
    if (!types || types.has('string')) return '""';
    if (types.has('object')) return emptyObject(outline, depth);
    if (types.has('array')) return depth > MAX_DEPTH ? '[]' : `[${emptyValue(outline.item(0), depth + 1)}]`;
    return types.has('boolean') ? 'true' : '0';
  }

  return emptyObject(root, 0);
}
