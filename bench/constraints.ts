import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, MODEL_FILES } from '@tenon/core';
import { readSchemaCases } from '../support/schema-cases.ts';

/** One line of `tenon check --jsonl`, which the peer's script also writes. */
interface Result {
  error?: string;
  accepted: boolean[];
  first_mask_us: number;
  mask_us: number[];
}

const { values: flags } = parseArgs({
  options: {
    schemas: { type: 'string', default: '../shared/schemas' },
    model: { type: 'string', default: 'ibm-granite/granite-4.0-350m' },
    // It needs llguidance, tokenizers and numpy.
    python: { type: 'string', default: process.env.PYTHON ?? 'python3' },
    every: { type: 'string', default: '1' },
  },
});

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const cases = readSchemaCases(flags.schemas).filter((_, index) => index % Number(flags.every) === 0);
const input = cases
  .map(
    ({ id, schemaText, texts }) =>
      `{"id":${JSON.stringify(id)},"schema":${schemaText},"texts":${JSON.stringify(texts)}}\n`,
  )
  .join('');

function run(program: string, args: string[]): Result[] {
  const env = { ...process.env, PYTHONUTF8: '1' };
  const output = execFileSync(program, args, { input, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const passes = (result: Result | undefined, index: number) =>
  !result?.error && cases[index]?.valid.every((valid, at) => result?.accepted[at] === valid);

function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)] ?? Number.NaN;
}

/** Times are those of the schemas in `timed`. */
function figuresOf(results: Result[], timed: (index: number) => boolean) {
  const compiled = results.filter(({ error }, index) => !error && timed(index));
  const masks = compiled.flatMap(({ mask_us }) => mask_us);
  const firsts = compiled.map(({ first_mask_us }) => first_mask_us);
  return {
    'schemas timed': compiled.length,
    'mask, mean (µs)': masks.reduce((sum, time) => sum + time, 0) / masks.length,
    'mask, p50 (µs)': quantile(masks, 0.5),
    'mask, p99 (µs)': quantile(masks, 0.99),
    'first mask, p50 (µs)': quantile(firsts, 0.5),
    'first mask, p99 (µs)': quantile(firsts, 0.99),
  };
}

function outcomesOf(results: Result[]) {
  const unsound = results.filter(({ accepted }, index) => accepted.some((yes, at) => yes && !cases[index]?.valid[at]));
  return {
    'passing (%)': (100 * results.filter(passes).length) / cases.length,
    'refused at compile time': results.filter(({ error }) => error).length,
    'accepting an invalid instance': unsound.length,
  };
}

function print(title: string, ours: Record<string, number>, theirs: Record<string, number>): void {
  const round = (value: number) => Number(value.toFixed(value < 10 ? 2 : 1));
  const rows = Object.entries(ours).map(([name, value]) => {
    const other = theirs[name] ?? Number.NaN;
    return [
      name,
      { Tenon: round(value), llguidance: round(other), ...(name.includes('µs') && { ratio: round(value / other) }) },
    ];
  });
  console.log(`\n${title}`);
  console.table(Object.fromEntries(rows));
}

const host = createHost({ plugins: [checkpoint(flags.model)] });
const tokenizerFile = await (await host.get(MODEL_FILES)).path('tokenizer.json');
await host.dispose();

const version = execFileSync(flags.python, ['-c', 'import llguidance; print(llguidance.__version__)'], {
  encoding: 'utf8',
});
console.log(`${cpus()[0]?.model}, Node ${process.version}, llguidance ${version.trim()}, ${flags.model}`);
const tenon = run(process.execPath, [
  ...process.execArgv,
  beside('../packages/cli/src/main.ts'),
  ...['check', '--jsonl', '--model', flags.model],
]);
const peer = run(flags.python, [beside('constraints/llguidance_check.py'), tokenizerFile]);

const all = () => true;
const both = (index: number) => passes(tenon[index], index) === true && passes(peer[index], index) === true;
print(`${cases.length} schemas`, outcomesOf(tenon), outcomesOf(peer));
print(
  'Times on all that each compiles; a mask includes accepting its token',
  figuresOf(tenon, all),
  figuresOf(peer, all),
);
print('Times on the schemas that both pass', figuresOf(tenon, both), figuresOf(peer, both));
