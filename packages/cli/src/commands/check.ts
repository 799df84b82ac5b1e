import {
  CONSTRAINT_COMPILER,
  type ConstraintCompiler,
  type JsonSchema,
  TenonError,
  TOKENIZER,
  type Tokenizer,
  type ValueGrammar,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { Command } from 'commander';
import { numberedLines, parseJson, readJson, toolsIn } from '../files.ts';
import { type ModelFlags, TOKENIZER_FLAG } from '../flags/model-flags.ts';
import { withHost } from '../open.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';

interface Checker {
  compiler: ConstraintCompiler;
  tokenizer: Tokenizer;
}

export function checkCommand(): Command {
  return new Command('check')
    .description('say whether each tool or schema in a file can be enforced, and if not, why; needs no weights')
    .argument('[file]', 'tools, a response format, a JSON Schema, or a list of those')
    .option('--model <id|path>', 'whose tokenizer to use (default: ibm-granite/granite-4.0-350m)')
    .option('--revision <revision>', 'a branch, tag or commit on the hub')
    .option(...TOKENIZER_FLAG)
    .option('--jsonl', 'read {id, schema, texts} lines on stdin, and time the masks along each text')
    .action(async (file: string | undefined, flags: ModelFlags & { jsonl?: boolean }) => {
      if ((file === undefined) !== (flags.jsonl === true)) {
        throw new TenonError('invalid_config', 'Give either a file or --jsonl, which reads stdin.');
      }
      const subjects = file === undefined ? undefined : subjectsIn(await readJson(file), file);
      await withHost(flags, async (host) => {
        const checker = { compiler: await host.get(CONSTRAINT_COMPILER), tokenizer: await host.get(TOKENIZER) };
        if (!subjects) return walkLines(checker);
        for (const [name, schema] of subjects) report(checker, name, schema);
      });
    });
}

const KEYWORD =
  /^(?:\$(?:r|dynamicR|recursiveR)ef|type|enum|const|(?:all|any|one)Of|not|if|required|pattern|format|multipleOf|contains|items|properties|propertyNames|dependen\w+|m(?:in|ax)imum|[a-z]+(?:Items|Properties|Length|M(?:in|ax)imum))$/;

const isSchema = (value: unknown): value is JsonSchema => typeof value === 'boolean' || isObject(value);

/** The schemas of a file, by the names to report them under. */
function subjectsIn(content: unknown, file: string): [string, JsonSchema][] {
  const isRequest = isObject(content) && (Array.isArray(content.tools) || isObject(content.response_format));
  const entries = isRequest ? [content.tools ?? [], content.response_format ?? []].flat() : [content].flat();
  if (entries.length === 0) throw new TenonError('invalid_config', `${file} holds no tool and no schema.`);
  return entries.map((entry, index): [string, JsonSchema] => {
    const unnamed = entries.length === 1 ? file : `entry ${index + 1}`;
    if (!isSchema(entry))
      throw new TenonError('invalid_config', `Entry ${index + 1} of ${file} is not a tool or a schema.`);
    if (typeof entry === 'boolean') return [unnamed, entry];
    if (entry.type === 'json_object' || entry.type === 'text') return [entry.type, { type: 'object' }];
    const format = isObject(entry.json_schema) ? entry.json_schema : entry;
    if (isSchema(format.schema)) return [typeof format.name === 'string' ? format.name : unnamed, format.schema];
    const hasParameters = [entry.parameters, entry.inputSchema, entry.input_schema].some(isObject);
    const isTool =
      entry.type === 'function' || isObject(entry.function) || (entry.name && (hasParameters || !entry.type));
    const [tool] = isTool ? toolsIn(entry, file) : [];
    if (tool) return [tool.name, { type: 'object', ...tool.parameters }];
    const keys = Object.keys(entry);
    // Any object is a schema, so tools under some other key would pass as one that allows everything.
    if (keys.length > 0 && !keys.some((key) => KEYWORD.test(key))) {
      throw new TenonError(
        'invalid_config',
        `Entry ${index + 1} of ${file} is no tool, and has no keyword that constrains a value.`,
        {
          remedy: 'Give tools as a list, alone or under "tools".',
        },
      );
    }
    return [unnamed, entry];
  });
}

/** A lenient grammar names every keyword at fault, where a strict one would stop at the first. */
function report({ compiler, tokenizer }: Checker, name: string, schema: JsonSchema): void {
  let problems: string[];
  try {
    const compiled = compiler.compile({ type: 'value', schema, closed: true, lenient: true }, tokenizer.vocabulary);
    compiled.createMatcher().mask();
    problems = compiled.warnings.map(({ message }) => message);
  } catch (error) {
    if (!TenonError.isInstance(error)) throw error;
    problems = [error.message];
  }
  console.log(printableLine(`${name}: ${problems.length === 0 ? 'can be enforced' : 'cannot be enforced'}`));
  for (const problem of problems) console.log(`  ${printableLine(problem)}`);
  if (problems.length > 0) process.exitCode = 1;
}

/** Every line gets one result, so that results stay in step with lines. */
async function walkLines(checker: Checker): Promise<void> {
  // The vocabulary is indexed once, which is no part of any schema's time.
  checker.compiler.compile({ type: 'literal', text: '' }, checker.tokenizer.vocabulary);
  for await (const [number, line] of numberedLines(process.stdin)) {
    let id: unknown = null;
    try {
      const entry = parseJson(line, `Line ${number}`);
      id = (isObject(entry) ? entry.id : null) ?? null;
      const { schema, texts = [] } = isObject(entry) ? entry : {};
      if (!isSchema(schema) || !Array.isArray(texts) || !texts.every((text) => typeof text === 'string')) {
        throw new TenonError('invalid_config', `Line ${number} needs a "schema" and a list of strings as "texts".`);
      }
      console.log(printableJson({ id, ...walk(checker, { type: 'value', schema }, texts) }));
    } catch (error) {
      if (!TenonError.isInstance(error)) throw error;
      console.log(printableJson({ id, error: error.message, accepted: [], first_mask_us: 0, mask_us: [] }));
      if (error.code === 'invalid_config') process.exitCode = 1;
    }
  }
}

function walk({ compiler, tokenizer }: Checker, grammar: ValueGrammar, texts: readonly string[]) {
  const microsecondsSince = (start: number) => Math.round((performance.now() - start) * 10_000) / 10;
  const start = performance.now();
  const compiled = compiler.compile(grammar, tokenizer.vocabulary);
  compiled.createMatcher().mask();
  const firstMask = microsecondsSince(start);
  const masks: number[] = [];
  const accepted = texts.map((text) => {
    const matcher = compiled.createMatcher();
    const isAllowed = (id: number) => {
      const before = performance.now();
      const allowed = ((matcher.mask()[id >> 5] ?? 0) & (1 << id)) !== 0 && matcher.accept(id);
      masks.push(microsecondsSince(before));
      return allowed;
    };
    try {
      return text.isWellFormed() && tokenizer.encode(tokenizer.shield(text)).every(isAllowed) && matcher.mayStop();
    } catch (error) {
      if (TenonError.isInstance(error) && error.code === 'grammar_dead_end') return false;
      throw error;
    }
  });
  return { accepted, first_mask_us: firstMask, mask_us: masks };
}
