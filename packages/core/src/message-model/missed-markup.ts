import { parseReply } from '../chat/parse-reply.ts';
import type { ToolDefinition } from '../contracts/messages.ts';
import type { Parser, ReasoningParser } from '../contracts/parser.ts';
import type { Warning } from '../errors.ts';

/** The installed parsers of each kind that the user has not decided on. */
export interface Unnamed {
  parsers: readonly Parser[];
  reasoningParsers: readonly ReasoningParser[];
}

/** Warnings that name the parsers which would have found a thought or a call in this content. Nothing is run. */
export function missedMarkup(content: string, tools: readonly ToolDefinition[], unnamed: Unnamed): Warning[] {
  const warnings: Warning[] = [];
  const chunks = [content];
  // A generic parser needs the model's files.
  const thinker = unnamed.reasoningParsers.findLast(
    (reasoningParser) =>
      !reasoningParser.generic && parseReply({ reasoningParser, tools: [], chunks }).message.reasoning?.trim(),
  );
  if (thinker) {
    const message = `The model's thought arrived as its answer. Use --reasoning-parser ${thinker.names[0]} (reasoningParser).`;
    warnings.push({ code: 'reasoning_not_separated', message });
  }
  if (!tools.some(({ name }) => content.includes(name))) return warnings;

  // The parser that leaves the least text knows the markers too.
  const [best] = unnamed.parsers
    .filter(({ generic }) => !generic)
    .map((parser) => ({ parser, ...parseReply({ parser, reasoningParser: thinker, tools, chunks }).message }))
    .filter(({ toolCalls }) => toolCalls?.some((call) => tools.some(({ name }) => name === call.name)))
    .sort((a, b) => a.content.length - b.content.length);
  if (best) {
    const message = `A tool call arrived as text, so it did not run. Use --tool-call-parser ${best.parser.names[0]} (toolCallParser).`;
    warnings.push({ code: 'call_as_text', message });
  }
  return warnings;
}
