import { createValidator, type SchemaObject } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { Elicitation, ElicitationAnswer, McpInput } from '@tenon/mcp-bridge';
import type { Keyboard } from '../terminal/keyboard.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';
import { styled } from './transcript.ts';

type FieldValue = string | number | boolean | string[];

/** Asks for a value that an MCP config leaves to the user. */
export function askInput(keyboard: Keyboard, input: McpInput): Promise<string | undefined> {
  const prompt = `${printableLine(input.description ?? input.id)}: `;
  return keyboard.inTurn(async () => (await keyboard.line(prompt, { secret: input.password })) || undefined);
}

/** Puts a server's question to the person. A page is only shown, for the person to open. */
export function askElicitation(keyboard: Keyboard, request: Elicitation, signal: AbortSignal) {
  return keyboard.inTurn(async (): Promise<ElicitationAnswer> => {
    signal.throwIfAborted();
    const asker = styled('yellow', `The MCP server "${printableLine(request.server)}" asks:`);
    console.error(`\n${asker} ${printableLine(request.message)}`);
    if (request.mode === 'url') console.error(`Open this page yourself if you trust it: ${printableLine(request.url)}`);
    const question = request.mode === 'url' ? 'Have you been there?' : 'Answer it?';
    const choice = await keyboard.choose(question, ['yes', 'no', 'cancel'], signal);
    if (choice !== 'yes') return { action: choice === 'no' ? 'decline' : 'cancel' };
    return request.mode === 'url' ? { action: 'accept' } : fillIn(keyboard, request.schema, signal);
  });
}

async function fillIn(keyboard: Keyboard, form: SchemaObject, signal: AbortSignal): Promise<ElicitationAnswer> {
  const content: [string, FieldValue][] = [];
  for (const [name, field] of Object.entries(isObject(form.properties) ? form.properties : {})) {
    if (!isObject(field)) continue;
    const isNeeded = Array.isArray(form.required) && form.required.includes(name) && field.default === undefined;
    const validate = createValidator(field);
    while (true) {
      const text = (await keyboard.line(promptFor(name, field, isNeeded), { signal }))?.trim();
      if (text === undefined) return { action: 'cancel' };
      if (!text && !isNeeded) break;
      const value = typed(text, field.type);
      const fault = text ? validate(value) : 'is required';
      if (!fault) {
        content.push([name, value]);
        break;
      }
      console.error(printableLine(`It ${fault}.`));
    }
  }
  return { action: 'accept', content: Object.fromEntries(content) };
}

function promptFor(name: string, field: Record<string, unknown>, isNeeded: boolean): string {
  const item = isObject(field.items) ? field.items : field;
  const options = item.enum ?? item.oneOf ?? item.anyOf;
  const hints = [
    field.description,
    field.type === 'boolean' && 'yes or no',
    Array.isArray(options) &&
      options.map((option) => (isObject(option) ? `${option.const}: ${option.title}` : option)).join(' | '),
    field.type === 'array' && 'commas between',
    field.default !== undefined ? `default ${printableJson(field.default)}` : !isNeeded && 'optional',
  ].filter(Boolean);
  return printableLine(`${field.title ?? name}${hints.length > 0 ? ` (${hints.join('; ')})` : ''}: `);
}

/** Text that is not of the type stays text, for the field's schema to refuse. */
function typed(text: string, type: unknown): FieldValue {
  if (type === 'array') return text.split(',').map((item) => item.trim());
  if (type === 'boolean' && /^(?:y|yes|true|n|no|false)$/i.test(text)) return /^[yt]/i.test(text);
  return (type === 'number' || type === 'integer') && Number.isFinite(Number(text)) ? Number(text) : text;
}
