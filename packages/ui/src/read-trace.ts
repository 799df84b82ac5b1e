import { open } from 'node:fs/promises';
import { messageOf, TenonError, type Warning } from '@tenon/core';
import type { TraceLine } from '@tenon/trace';
import { z } from 'zod';
import { Steps } from './steps.ts';

const CALL = z.looseObject({ id: z.string(), name: z.string(), arguments: z.string() });
const PARSE = z.looseObject({
  message: z.looseObject({
    content: z.string(),
    reasoning: z.string().optional(),
    toolCalls: z.array(CALL).optional(),
  }),
  problems: z.array(z.string()),
  usage: z.looseObject({ promptTokens: z.number(), cachedTokens: z.number(), completionTokens: z.number() }),
});
const line = <Shape extends z.ZodRawShape>(type: string, shape: Shape, ...times: string[]) =>
  z.looseObject({
    type: z.literal(type),
    time: z.string(),
    ms: z.object(Object.fromEntries(times.map((name) => [name, z.number()]))),
    ...shape,
  });

/** What the page reads of a line. */
const LINE = z.union([
  line(
    'reply',
    {
      tools: z.array(z.string()),
      prompt: z.string(),
      raw: z.string(),
      parse: PARSE.optional(),
      error: z.looseObject({ message: z.string() }).optional(),
    },
    'prompt',
    'writing',
  ),
  line(
    'decision',
    { record: z.looseObject({ callId: z.string(), name: z.string(), decision: z.string(), by: z.string() }) },
    'waiting',
  ),
  line('result', { call: CALL, status: z.string(), content: z.string() }, 'running'),
  z.looseObject({ type: z.enum(['run', 'end']) }),
]);
const HEAD = z.looseObject({ kind: z.literal('tenon-trace'), format: z.number() });

/** The steps of a trace file. A line that was cut short, as by a kill, is left out with a warning. */
export async function readTrace(path: string, warn: (warning: Warning) => void): Promise<Steps> {
  const refuse = (problem: string) =>
    new TenonError('invalid_config', `${path} cannot be opened as a trace: ${problem}.`);
  const steps = new Steps();
  const damaged: number[] = [];
  let number = 0;
  try {
    for await (const text of (await open(path)).readLines()) {
      number++;
      const value = parsed(text.trim());
      const format = HEAD.safeParse(value).data?.format;
      if (format !== undefined && format !== 1)
        throw new Error(`a later version of Tenon wrote it, in format ${format}`);
      if (format && LINE.safeParse(value).success) steps.add(value as TraceLine);
      else if (text.trim()) damaged.push(number);
    }
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if (steps.version === 0) throw refuse(damaged.length > 0 ? 'it holds something else' : 'it is empty');
  if (damaged.length > 0) {
    const message = `${path}: damaged lines are left out (${damaged.length}, the first at line ${damaged[0]}).`;
    warn({ code: 'trace_damaged', message });
  }
  return steps;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
