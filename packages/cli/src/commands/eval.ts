import type { StrictLevel } from '@tenon/core';
import { Command, InvalidArgumentError } from 'commander';
import { type Evaluation, evaluate, type Setting } from '../eval/evaluate.ts';
import { readQuestions } from '../eval/questions.ts';
import { addEngineFlags, type EngineFlags } from '../flags/engine-flags.ts';
import { addModelFlags, type ModelFlags } from '../flags/model-flags.ts';
import { wholeNumber } from '../flags/values.ts';
import { openRuntime } from '../open.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';

interface EvalFlags extends Omit<ModelFlags, 'keyOrder'>, EngineFlags {
  levels?: StrictLevel[];
  keyOrder?: Setting['keyOrder'] | 'both';
  every: number;
  maxTokens: number;
  json?: boolean;
}

const LEVELS: readonly StrictLevel[] = ['auto', 'function', 'parameter'];

export function evalCommand(): Command {
  const command = new Command('eval')
    .description("score the model's tool calls on your own questions, at each strict level")
    .argument('<file>', 'JSON lines of {messages, tools, expect}')
    .option('--levels <list>', 'strict levels, with commas between (default: all three)', levelList)
    .option('--every <n>', 'take every nth question', wholeNumber(1), 1)
    .option('--max-tokens <count>', 'the longest reply', wholeNumber(1), 384)
    .option('--json', 'print JSON, with every wrong answer');
  addEngineFlags(addModelFlags(command));
  command.options.find((option) => option.long === '--key-order')?.choices(['any', 'schema', 'both']);

  return command.action(async (file: string, { keyOrder = 'any', ...flags }: EvalFlags) => {
    const questions = (await readQuestions(file)).filter((_, index) => index % flags.every === 0);
    // On a chat endpoint Tenon constrains nothing, so every level would send the same requests.
    const asked = flags.levels ?? (flags.toolStrictLevel ? [flags.toolStrictLevel] : LEVELS);
    const levels = flags.engine === 'openai' ? LEVELS.slice(0, 1) : asked;
    const settings = levels.flatMap((strictLevel) => {
      const orders = strictLevel === 'parameter' ? (['any', 'schema'] as const) : (['any'] as const);
      return (keyOrder === 'both' ? orders : [keyOrder]).map((order) => ({ strictLevel, keyOrder: order }));
    });
    const onProgress = (done: number) => {
      if (process.stderr.isTTY) process.stderr.write(`\r${done} of ${questions.length}`);
    };
    const runtime = await openRuntime({ prefixCacheBytes: 0, ...flags });
    // Ctrl-C gives the scores so far. A second one ends the process as usual.
    const interrupt = new AbortController();
    process.once('SIGINT', () => interrupt.abort());
    try {
      const options = { maxTokens: flags.maxTokens, onProgress, signal: interrupt.signal };
      const evaluation = await evaluate(runtime, questions, settings, options);
      if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
      const refusals = evaluation.outcomes.flatMap(({ misses }) => misses.filter((miss) => miss.verdict === 'refused'));
      for (const message of new Set(refusals.map(({ id, text }) => `${id} was refused: ${text}`)))
        showWarning({ message });
      console.log(flags.json ? printableJson(evaluation, 2) : report(evaluation));
    } finally {
      await runtime.dispose();
    }
  });
}

function levelList(text: string): StrictLevel[] {
  return [...new Set(text.split(',').map((name) => name.trim()))].map((name) => {
    const level = LEVELS.find((known) => known === name);
    if (!level) throw new InvalidArgumentError(`The levels are ${LEVELS.join(', ')}.`);
    return level;
  });
}

function report({ model, questions, promptSeconds, outcomes }: Evaluation): string {
  const header = ['Level', 'Keys', 'Correct', 'Wrong tool', 'Wrong arguments', 'Call as text', 'Refused', 'Replies'];
  const rows = outcomes.map(({ strictLevel, keyOrder, counts, replySeconds }) => [
    strictLevel,
    keyOrder,
    `${counts.correct} (${((100 * counts.correct) / questions).toFixed(1)}%)`,
    ...[counts.wrong_tool, counts.wrong_arguments, counts.call_as_text, counts.refused].map(String),
    `${replySeconds.toFixed(1)} s`,
  ]);
  const table = [header, ...rows];
  const width = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return [
    printableLine(`${model}: ${questions} questions, whose prompts took ${promptSeconds.toFixed(1)} s to read`),
    '',
    ...table.map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    ),
  ].join('\n');
}
