import { compileChatTemplate } from '@tenon/checkpoint';
import {
  chooseParsers,
  type ModelProfile,
  messageOf,
  type Parser,
  parseReply,
  type ReasoningParser,
  TenonError,
  type ToolDefinition,
} from '@tenon/core';
import { learnFormat } from '@tenon/parser-template';
import { z } from 'zod';
import type { BenchResult } from './protocol.ts';

/** The parsers that the bench can choose from. */
export interface Installed {
  parsers: readonly Parser[];
  reasoningParsers: readonly ReasoningParser[];
}

const REQUEST = z.object({
  output: z.string().max(100_000),
  template: z.string().max(200_000),
  tools: z.string(),
  parser: z.string(),
  reasoningParser: z.string(),
  chunk: z.int().min(0),
});
const TOOL = z.looseObject({ name: z.string(), parameters: z.record(z.string(), z.unknown()).optional() });
const TOOLS = z.array(z.union([z.object({ function: TOOL }).transform((entry) => entry.function), TOOL]));

/** Reads pasted output as a runtime would. An empty name is whatever the template is recognised as. */
export function runBench(given: unknown, installed: Installed): BenchResult {
  const { template, chunk, ...request } = REQUEST.parse(given);
  const tools = toolsIn(request.tools);
  const model = template.trim() ? profileOf(template) : undefined;
  const choice = { toolCallParser: request.parser || undefined, reasoningParser: request.reasoningParser || undefined };
  const { parser, reasoningParser, misfit } = chooseParsers(installed, choice, model);
  const sample = { id: 'a1B2c3D4e', name: tools[0]?.name ?? 'get_weather', arguments: '{"city": "Oslo"}' };
  const output = request.output || (parser?.writeCalls?.([sample]) ?? '');
  const characters = [...output];
  const size = chunk || characters.length;
  const chunks = Array.from({ length: Math.ceil(characters.length / size) || 0 }, (_, index) =>
    characters.slice(index * size, (index + 1) * size).join(''),
  );
  const { events, problems } = parseReply({ parser, reasoningParser, tools, chunks });
  const learned = model && JSON.stringify(learnFormat(model), null, 2);
  return {
    parser: parser?.names[0],
    reasoningParser: reasoningParser?.names[0],
    misfit,
    learned,
    output,
    events,
    problems,
  };
}

function profileOf(template: string): ModelProfile {
  const compiled = compileChatTemplate(template);
  return { template, tokenizerConfig: {}, render: (input) => compiled.render(input) };
}

function toolsIn(text: string): ToolDefinition[] {
  try {
    return TOOLS.parse([JSON.parse(text.trim() || '[]')].flat());
  } catch (error) {
    const fault = error instanceof z.ZodError ? 'each needs a "name", and may have "parameters"' : messageOf(error);
    throw new TenonError('invalid_request', `The tools cannot be read: ${fault}.`);
  }
}
