import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { messageOf, TenonError } from '@tenon/core';
import type { ParseError } from 'jsonc-parser';
// Its main file is UMD, which bundlers cannot follow. package.json gives them its ES module.
import { getNodeValue, parseTree, printParseErrorCode, visit } from '#jsonc-parser';

const MAX_DEPTH = 64;

/** The text of a file that the configuration is, or names. */
export async function readText(path: string, what: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (cause) {
    throw new TenonError('invalid_config', `Cannot read ${what} ${path}: ${messageOf(cause)}.`, { cause });
  }
}

/** Parses JSON with comments and trailing commas. A repeated key is refused, since it would drop a server unseen. */
export function parseConfig(text: string, path: string): unknown {
  const refuse = (problem: string, offset: number, remedy: string): never => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new TenonError('invalid_config', `The MCP config ${path} has ${problem} at ${place}.`, { remedy });
  };
  const open: Set<string>[] = [];
  const enter = (offset: number) => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(`more than ${MAX_DEPTH} levels`, offset, 'Check its brackets.');
  };
  const leave = () => void open.pop();
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key, offset) {
      if (key !== '//' && open.at(-1)?.has(key)) refuse(`a second "${key}"`, offset, 'Remove or rename one.');
      open.at(-1)?.add(key);
    },
  });
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const problem = printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, ' ');
    const remedy = 'It must be JSON in UTF-8, with straight double quotes and doubled backslashes.';
    refuse(`a syntax error (${problem.toLowerCase()})`, first.offset, remedy);
  }
  return tree && getNodeValue(tree);
}

/** The project that a configuration belongs to. Editors start servers there, and other hosts wherever they run. */
export function workspaceOf(path: string | undefined): { folder: string; startsThere: boolean } {
  if (path === undefined) return { folder: process.cwd(), startsThere: false };
  const parent = dirname(resolve(path));
  if (!['.vscode', '.cursor'].includes(basename(parent))) return { folder: parent, startsThere: false };
  return { folder: dirname(parent) === homedir() ? process.cwd() : dirname(parent), startsThere: true };
}
