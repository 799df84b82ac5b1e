import { readFile } from 'node:fs/promises';
import { messageOf, TenonError, type ToolDefinition } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { type ParseError, printParseErrorCode, stripComments, visit } from 'jsonc-parser';

/** A file's text, less any byte order mark. */
export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (cause) {
    const remedy = cause instanceof TypeError ? 'Save it as UTF-8.' : undefined;
    throw new TenonError('invalid_config', `Cannot read ${path}: ${messageOf(cause)}.`, { remedy, cause });
  }
}

/** A JSON file that a person wrote, which may have comments and trailing commas. */
export async function readJson(path: string): Promise<unknown> {
  return parseJson(await readText(path), path);
}

/** JSON that a person wrote, which may have comments and trailing commas. `source` names it in errors. */
export function parseJson(text: string, source: string): unknown {
  try {
    // The lenient parser would take a key `__proto__` for a prototype, so it only locates faults.
    return JSON.parse(
      stripComments(text, ' ').replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[\]}])/g, (token) =>
        token === ',' ? '' : token,
      ),
    );
  } catch (cause) {
    throw new TenonError('invalid_config', `${source} is not valid JSON: ${firstFault(text) ?? messageOf(cause)}.`, {
      cause,
    });
  }
}

function firstFault(text: string): string | undefined {
  if (text.trim() === '') return 'it is empty';
  let fault: string | undefined;
  const onError = (error: ParseError['error'], offset: number, length: number, line: number, column: number) => {
    if (fault) return;
    const cause = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const found = length > 0 ? JSON.stringify(text.slice(offset, offset + Math.min(length, 20))) : 'nothing';
    fault = `${cause} at line ${line + 1}, column ${column + 1}, which has ${found}`;
  };
  try {
    visit(text, { onError }, { allowTrailingComma: true });
  } catch {
    fault ??= 'it nests too deeply';
  }
  return fault;
}

/** Describes the first key that an object in a JSON text has twice. */
export function repeatedKey(text: string): string | undefined {
  const open: Set<string>[] = [];
  let found: string | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)?.has(key)) found ??= `${JSON.stringify(key)} on line ${line + 1}`;
      open.at(-1)?.add(key);
    },
  });
  return found;
}

/** The lines of a stream or a text that are not blank, with their numbers from 1. Only a line feed ends a line. */
export async function* numberedLines(input: AsyncIterable<Uint8Array> | string): AsyncGenerator<[number, string]> {
  const texts = typeof input === 'string' ? [input] : ReadableStream.from(input).pipeThrough(new TextDecoderStream());
  let number = 0;
  let line = '';
  for await (const text of texts) {
    const [first, ...rest] = text.split('\n');
    line += first;
    for (const next of rest) {
      number++;
      if (line.trim()) yield [number, line];
      line = next;
    }
  }
  if (line.trim()) yield [number + 1, line];
}

/** Tools in OpenAI's shapes or MCP's: one, a list, or an object with a `tools` list. `source` names them in errors. */
export function toolsIn(value: unknown, source: string): ToolDefinition[] {
  const list = isObject(value) && 'tools' in value ? (value.tools ?? []) : value;
  return (Array.isArray(list) ? list : [list]).map((entry: unknown, index) => {
    const tool = isObject(entry) && isObject(entry.function) ? entry.function : entry;
    const parameters = isObject(tool)
      ? (tool.parameters ?? tool.inputSchema ?? tool.input_schema ?? undefined)
      : undefined;
    if (!isObject(tool) || typeof tool.name !== 'string' || !(parameters === undefined || isObject(parameters))) {
      throw new TenonError('invalid_config', `Tool number ${index + 1} in ${source} is not a tool.`, {
        remedy: 'A tool has a "name" and may have a schema as "parameters", alone or under "function".',
      });
    }
    const description = typeof tool.description === 'string' ? tool.description : undefined;
    return { name: tool.name, description, parameters, strict: tool.strict === true || undefined };
  });
}
