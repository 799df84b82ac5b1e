import { createRuntime, type Plugin, type ToolDefinition, tool } from '@tenon/core';
import { score } from '../../packages/cli/src/eval/score.ts';
import type { Question } from './catalogue.ts';

export interface Tally {
  right: number;
  seconds: number;
  /** The first question alone, on a runtime that has served nothing. */
  firstSeconds: number;
  promptTokens: number;
  /** The questions at whose first step every tool of the right answer was listed. */
  covered: number;
  /** How many tools the first steps listed in all, less the search tool. */
  listed: number;
  searches: number;
  misses: string[];
}

/** Runs an agent with default settings on each question, up to its first valid calls, which are scored and not run. */
export async function askAll(
  plugins: Plugin[],
  questions: readonly Question[],
  catalogue: readonly ToolDefinition[] | undefined,
): Promise<Tally> {
  const waiting = (definition: ToolDefinition) => tool({ ...definition, needsApproval: true, execute() {} });
  const runtime = await createRuntime({ plugins, tools: catalogue?.map(waiting), approve: () => ({ type: 'pause' }) });
  const tally: Tally = {
    right: 0,
    seconds: 0,
    firstSeconds: 0,
    promptTokens: 0,
    covered: 0,
    listed: 0,
    searches: 0,
    misses: [],
  };
  for (const { id, messages, expect, own } of questions) {
    const started = performance.now();
    const run = runtime.run(messages, { tools: catalogue ? [] : own.map(waiting), maxSteps: 3, maxTokens: 384 });
    let first: string[] | undefined;
    for await (const event of run) {
      if (event.type === 'tools-offered') first ??= event.names.filter((name) => name !== 'search_tools');
      if (event.type === 'call' && event.call.name === 'search_tools') tally.searches++;
    }
    const result = await run.result();
    tally.seconds += (performance.now() - started) / 1000;
    tally.firstSeconds ||= tally.seconds;
    tally.promptTokens += result.usage.promptTokens;
    const listed = first ?? (catalogue ?? own).map(({ name }) => name);
    tally.listed += listed.length;
    if (expect.every(({ name }) => listed.includes(name))) tally.covered++;
    const calls = result.status === 'paused' ? result.state.pending.map(({ call }) => call) : [];
    const verdict = score({ text: result.text, calls }, expect);
    if (verdict === 'correct') tally.right++;
    else tally.misses.push(`${id}: ${verdict} ${calls.map(({ name }) => name).join(' ')}`);
  }
  await runtime.dispose();
  return tally;
}
