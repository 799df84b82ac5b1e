import { patternOf, type Reading } from '@tenon/parser-kit';
import { type ArrivingText, readWhole } from './patterns/arriving-text.ts';
import { type Match, Matcher } from './patterns/matcher.ts';
import { compileProgram, type Program } from './patterns/program.ts';
import { fromPython } from './patterns/python-syntax.ts';
import { readPythonCalls } from './python-calls.ts';
import type { ContentArguments, ContentSpec } from './template-schema.ts';
import type { Value } from './values.ts';

/** Gives `undefined` for text that it cannot read. */
type ContentReader = (text: string) => Value | undefined;

const quoted = (quote: string) => String.raw`${quote}[^${quote}\\]*(?:\\.[^${quote}\\]*)*${quote}`;

const READERS = new Map(
  Object.entries<(args: ContentArguments) => ContentReader>({
    text: (args) => (text) => JSON.stringify(strip(text, args)),
    int: () => (text) =>
      /^[+-]?\d+$/.test(text.trim()) ? text.trim().replace(/^(?:\+|(-))?0*(?=\d)/, '$1') : undefined,
    float: () => (text) => (text.trim() && Number.isFinite(Number(text)) ? String(Number(text)) : undefined),
    bool: (args) => (text) => String(/^(?:true|1)$/i.test(strip(text, args))),
    json: jsonReader,
    'xml-inline': tagsReader,
    'kv-lines': linesReader,
    'python-call-list': () => readPythonCalls,
  }),
);

/** Compiles one of transformers' content parsers. */
export function contentReader({ name = 'text', args = {} }: ContentSpec): ContentReader {
  const make = READERS.get(name);
  if (!make) throw new Error(`the content "${name}" is none of ${[...READERS.keys()].join(', ')}`);
  return make(args);
}

/** A pattern for the strings of a kind of content. A quote that a word runs on from closes none: one is missing. */
export function stringsPattern(content: string, { string_delims: pairs = [] }: ContentArguments): string | undefined {
  const delimited = pairs.map(([open, close]) => `${patternOf(open)}(?:(?!${patternOf(close)}).)*${patternOf(close)}`);
  const kinds =
    content === 'json' ? [...delimited, quoted('"')] : content === 'python-call-list' && ['"', "'"].map(quoted);
  return kinds ? `(?:${kinds.join('|')})(?![\\p{L}\\p{N}_./])` : undefined;
}

function strip(text: string, args: ContentArguments): string {
  return args.strip === false ? text : text.trim();
}

function jsonReader(args: ContentArguments): ContentReader {
  const pairs = args.string_delims ?? [];
  // Each string may also end with the text, so that an unclosed one is passed only once.
  const pieces = [
    ...pairs.map(([open, close]) => `${patternOf(open)}.*?(?:${patternOf(close)}|$)`),
    `${quoted('"')}?`,
    ...(args.unquoted_keys ? [String.raw`([{,]\s*)([\p{L}\p{N}_]+)(?=\s*:)`] : []),
  ];
  const pattern = new RegExp(pieces.join('|'), 'gsu');
  function respell(piece: string, lead: unknown, key: unknown): string {
    const [open, close = ''] = pairs.find(([opener]) => piece.startsWith(opener)) ?? [];
    if (open)
      return piece.endsWith(close) && piece !== open ? JSON.stringify(piece.slice(open.length, -close.length)) : '"';
    if (!piece.startsWith('"')) return `${lead}"${key}"`;
    return piece.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1));
  }
  return (text) => {
    try {
      const json = text.replace(pattern, respell).trim();
      JSON.parse(json);
      return json;
    } catch {
      return args.allow_non_json ? JSON.stringify(strip(text, args)) : undefined;
    }
  };
}

/** Reads a member's value, which nothing in the text marks as a string or as something else. */
function unquotedReader(spec: ContentSpec | null | undefined): ContentReader {
  const read = contentReader(spec ?? { args: { strip: false } });
  return (text) => {
    const value = read(text);
    return typeof value === 'string' ? { json: value, text: strip(text, spec?.args ?? {}) } : value;
  };
}

function tagsReader(args: ContentArguments): ContentReader {
  const { tag_pattern: pattern = '', value_parser_by: chooser, merge_duplicates: merges } = args;
  const tag = compileProgram(fromPython(pattern));
  for (const group of chooser ? ['key', chooser.group] : ['key']) {
    if (!tag.groups.has(group)) throw new Error(`tag_pattern has no group named "${group}"`);
  }
  const usual = unquotedReader(args.value_parser);
  const chosen = new Map<string | undefined, ContentReader>(
    Object.entries(chooser?.parsers ?? {}).map(([capture, spec]) => [capture, contentReader(spec ?? {})]),
  );
  return (body) => {
    const tags = readWhole(body, (text) => findTags(tag, text));
    const members = new Map<string, Value[]>();
    for (const { groups } of tags ?? []) {
      const key = groups.get('key');
      const value = (chosen.get(chooser && groups.get(chooser.group)) ?? usual)(groups.get('value') ?? '');
      if (key === undefined || value === undefined) return undefined;
      const values = (merges && members.get(key)) || [];
      values.push(value);
      members.set(key, values);
    }
    return tags && new Map([...members].map(([key, values]) => [key, values.length > 1 ? values : (values[0] ?? '')]));
  };
}

/** Text between tags is syntax. A tag that never ends makes the body unreadable, or its argument would vanish. */
function* findTags(tag: Program, text: ArrivingText): Reading<Match[] | undefined> {
  const matcher = new Matcher(tag, text);
  const end = [...text.slice(0).trimEnd()].length;
  const tags: Match[] = [];
  for (let position = 0; position < end; ) {
    const match: Match | undefined = yield* matcher.matchAt(position);
    if (match) tags.push(match);
    else if (matcher.ranOut) return undefined;
    position = Math.max(position + 1, match?.end ?? 0);
  }
  return tags;
}

function linesReader(args: ContentArguments): ContentReader {
  const { line_sep: lineSeparator = '\n', kv_sep: separator = ':' } = args;
  const readValue = unquotedReader(args.value_parser);
  return (body) => {
    const members = new Map<string, Value>();
    for (const line of body.split(lineSeparator).map((text) => strip(text, args))) {
      const at = line.indexOf(separator);
      if (at < 0) continue;
      const value = readValue(strip(line.slice(at + separator.length), args));
      if (value === undefined) return undefined;
      members.set(strip(line.slice(0, at), args), value);
    }
    return members;
  };
}
