// An agent with many tools, beside the same agent with only each question's own. Build Tenon first.
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { hermes } from '@tenon/parser-hermes';
import { DEFAULT_MODEL, standard, standardEmbedder } from '@tenon/standard';
import { scriptedModel } from '@tenon/testing';
import { Command, Option } from 'commander';
import { OFFICE_TOOLS, PARAPHRASES } from '../support/office-tools.ts';
import { padded, type Question, readCatalogue } from './agent/catalogue.ts';
import { askAll, type Tally } from './agent/questions.ts';
import { runTask } from './agent/task.ts';

const ROWS = ['ranking', 'own', 'catalogue', 'thousand', 'task', 'task-whole'];
const DATA = join(process.env.SHARED ?? '../shared', 'bfcl');

const options = new Command('bench:agent')
  .option('--catalogue <file>', 'JSON with "tools" and "questions"', join(DATA, 'catalogue.json'))
  .option('--originals <file>', "JSON lines with each question's own tools", join(DATA, 'calls.jsonl'))
  .option('--model <id>', 'a hub id or a folder', DEFAULT_MODEL)
  .addOption(new Option('--rows <names...>', 'what to measure').choices(ROWS).default(ROWS))
  .option('--every <n>', 'takes every nth question', Number, 1)
  .option('--threads <n>', 'threads for the engine', Number, availableParallelism())
  .option('--hybrid', 'ranks by meaning too')
  .option('--misses', 'lists the wrong answers')
  .parse()
  .opts<{
    catalogue: string;
    originals: string;
    model: string;
    rows: string[];
    every: number;
    threads: number;
    hybrid?: true;
    misses?: true;
  }>();

const { tools, questions: all } = readCatalogue(options.catalogue, options.originals);
const questions = all.filter((_, index) => index % options.every === 0);
const catalogues = { own: undefined, catalogue: tools, thousand: padded(tools, 1000) };
const ranking = options.hybrid ? standardEmbedder() : [];
const plugins = [...standard(options.model, { threads: options.threads, prefixCacheBytes: 0 }), ...ranking];
const mean = (total: number) => (total / questions.length).toFixed(1);
console.log(`${options.model} on ${cpus()[0]?.model}, ${options.threads} threads, ${questions.length} questions`);

if (options.rows.includes('ranking')) {
  const reworded = PARAPHRASES.map(
    ([content, name]): Question => ({
      id: name,
      messages: [{ role: 'user', content }],
      expect: [{ name, arguments: {} }],
      own: [],
    }),
  );
  const sets = [
    [catalogues.catalogue, questions],
    [catalogues.thousand, questions],
    [OFFICE_TOOLS, reworded],
  ] as const;
  for (const [catalogue, asked] of sets) {
    const { covered, listed } = await askAll([scriptedModel(() => 'No.'), hermes(), ...ranking], asked, catalogue);
    const what = `${asked.length} ${asked === reworded ? 'paraphrases' : 'questions'}`;
    console.log(
      `ranking, ${catalogue.length} tools: the right ones listed for ${covered} of ${what}, among ${(listed / asked.length).toFixed(1)}`,
    );
  }
}

let own: Tally | undefined;
for (const [row, catalogue] of Object.entries(catalogues)) {
  if (!options.rows.includes(row)) continue;
  const tally = await askAll(plugins, questions, catalogue);
  const { right, seconds, firstSeconds, promptTokens, searches } = tally;
  console.log(
    `${catalogue?.length ?? 'own'} tools: ${right} right in ${seconds.toFixed(1)} s, first call in ${firstSeconds.toFixed(2)} s,`,
    `${mean(promptTokens)} prompt tokens a question, ${searches} searches`,
  );
  if (options.misses) for (const miss of tally.misses) console.log(`  ${miss}`);
  if (!catalogue) own = tally;
  else if (own) {
    const [share, time, first] = [right / own.right, seconds / own.seconds, firstSeconds / own.firstSeconds];
    console.log(
      `  ${(share * 100).toFixed(0)}% of the right answers, ${time.toFixed(2)}x the time, first call ${first.toFixed(2)}x`,
    );
    const isMet = share >= 0.9 && time <= 2.5 && first <= 5;
    if (row === 'catalogue') console.log(`  the target of 90%, 2.5x and 5x is ${isMet ? 'met' : 'MISSED'}`);
  }
}

for (const row of options.rows.filter((name) => name.startsWith('task'))) {
  const { tools, offered, isDone, seconds, promptTokens, calls } = await runTask(
    plugins,
    row === 'task' ? undefined : false,
  );
  console.log(
    `${row}, ${tools} tools: ${isDone ? 'done' : 'NOT done'} in ${seconds.toFixed(1)} s, ${promptTokens} prompt tokens`,
  );
  if (offered.length > 0) console.log(`  offered: ${offered.join(', ')}`);
  for (const call of calls) console.log(`  ${call.name} ${call.arguments}`);
}
