import { text } from 'node:stream/consumers';
import {
  chooseParsers,
  createHost,
  PARSER,
  parseReply,
  REASONING_PARSER,
  TenonError,
  type ToolDefinition,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { Command, Option } from 'commander';
import { numberedLines, parseJson, readJson, toolsIn } from '../files.ts';
import { addParserFlags, flaggedPlugins, type ParserFlags, parserChoice } from '../flags/parser-flags.ts';
import { wholeNumber } from '../flags/values.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';

/** How one output is read. The flags give it, and a line of `--jsonl` overrides them. */
interface Settings extends ParserFlags {
  tools: ToolDefinition[] | undefined;
  startsInReasoning?: boolean;
  finish: 'stop' | 'length';
  chunk?: number;
}

type Flags = Omit<Settings, 'tools'> & { tools?: string; jsonl?: boolean };
type Installed = Parameters<typeof chooseParsers>[0];

/** A runtime reads no calls when it offers no tools, so with no list this one stands in, and no name is checked. */
const ANY_TOOL: ToolDefinition[] = [{ name: '\0' }];

export function parseCommand(): Command {
  const command = new Command('parse')
    .description('read raw model output on stdin, and print what a runtime makes of it; needs no model')
    .option('--tools <file>', 'the tools on offer, whose schemas type the arguments')
    .option('--starts-in-reasoning', 'the prompt has already opened a thought')
    .addOption(new Option('--finish <cause>', 'why the output ended').choices(['stop', 'length']).default('stop'))
    .option('--jsonl', 'read one case a line, and write one result a line')
    .option('--chunk <n>', 'feed the parser so many characters at a time', wholeNumber(1));
  return addParserFlags(command).action(async (flags: Flags) => {
    const tools = flags.tools === undefined ? undefined : toolsIn(await readJson(flags.tools), flags.tools);
    const settings = { ...flags, tools };
    const installed = await installedParsers(flags);
    // A wrong name is refused before stdin is waited for.
    chooseParsers(installed, parserChoice(flags));
    if (flags.jsonl) return parseLines(installed, settings);
    if (!flags.toolCallParser && !flags.reasoningParser) {
      throw new TenonError('invalid_config', 'No parser is named.', {
        remedy: 'Give --tool-call-parser, --reasoning-parser or both.',
      });
    }
    console.log(printableJson(parse(await text(process.stdin), installed, settings), 2));
  });
}

async function installedParsers(flags: ParserFlags): Promise<Installed> {
  const { standardParsers } = await import('@tenon/standard');
  const host = createHost({ plugins: [standardParsers(), await flaggedPlugins(flags)] });
  try {
    return { parsers: await host.all(PARSER), reasoningParsers: await host.all(REASONING_PARSER) };
  } finally {
    await host.dispose();
  }
}

/** A bad line gives a result with `error`, so that results stay in step with lines. */
async function parseLines(installed: Installed, defaults: Settings): Promise<void> {
  for await (const [number, line] of numberedLines(process.stdin)) {
    let id: unknown = null;
    try {
      const entry = parseJson(line, 'The line');
      if (!isObject(entry)) throw new TenonError('invalid_request', 'The line is not a JSON object.');
      id = entry.id ?? null;
      if (typeof entry.output !== 'string') throw badField('output', 'a string');
      console.log(printableJson({ id, ...parse(entry.output, installed, settingsOf(entry, defaults)) }));
    } catch (error) {
      if (!TenonError.isInstance(error)) throw error;
      console.log(printableJson({ id, error: error.message }));
      console.error(printableLine(`error: line ${number}: ${error.message}`));
      process.exitCode = 1;
    }
  }
}

function settingsOf(entry: Record<string, unknown>, defaults: Settings): Settings {
  const name = (field: string, fallback = '') => {
    const value = entry[field] === undefined ? fallback : (entry[field] ?? 'none');
    if (typeof value !== 'string') throw badField(field, "a parser's name or null");
    return value;
  };
  const finish = entry.finish ?? defaults.finish;
  const startsInReasoning = entry.starts_in_reasoning ?? defaults.startsInReasoning ?? false;
  if (finish !== 'stop' && finish !== 'length') throw badField('finish', '"stop" or "length"');
  if (typeof startsInReasoning !== 'boolean') throw badField('starts_in_reasoning', 'true or false');
  return {
    ...defaults,
    toolCallParser: name('parser', defaults.toolCallParser),
    reasoningParser: name('reasoning_parser', defaults.reasoningParser),
    tools: entry.tools ? toolsIn(entry.tools, 'the line') : defaults.tools,
    startsInReasoning,
    finish,
  };
}

function badField(field: string, expected: string): TenonError {
  return new TenonError('invalid_request', `"${field}" must be ${expected}.`);
}

function parse(output: string, installed: Installed, settings: Settings) {
  const { tools, startsInReasoning, finish, chunk } = settings;
  const { message, problems } = parseReply({
    ...chooseParsers(installed, parserChoice(settings)),
    tools: tools ?? ANY_TOOL,
    chunks: chunk ? inChunks(output, chunk) : [output],
    startsInReasoning,
    finish,
  });
  return {
    content: message.content,
    reasoning: message.reasoning ?? '',
    tool_calls: (message.toolCalls ?? []).map((call) => ({ name: call.name, arguments: call.arguments })),
    problems: problems.filter((problem) => tools || problem !== 'unknown_tool'),
  };
}

function* inChunks(output: string, size: number): Generator<string> {
  const characters = [...output];
  for (let at = 0; at < characters.length; at += size) yield characters.slice(at, at + size).join('');
}
