import type { ParserChoice } from '../chat/choose-parsers.ts';
import { parseReply } from '../chat/parse-reply.ts';
import { createCallId } from '../chat/reading.ts';
import { afterPrompt } from '../chat/template-printer.ts';
import type { ChatSettings } from '../contracts/chat-request.ts';
import type { Message, ToolDefinition } from '../contracts/messages.ts';
import type { Parser } from '../contracts/parser.ts';
import { messageOf, type Warning } from '../errors.ts';
import type { Services } from '../host/plugin.ts';
import { type Dialect, loadDialect } from './dialect.ts';
import { renderPrompt } from './prompt.ts';

/** A reason why calls would arrive as text, or arrive unconstrained. */
export interface Finding extends Warning {
  code:
    | 'template_fails'
    | 'template_without_tools'
    | 'template_without_calls'
    | 'template_without_results'
    | 'no_parser'
    | 'wrong_parser'
    | 'reasoning_not_separated'
    | 'unconstrained';
  remedy: string;
}

/** How well a model, its template and its parsers fit together. */
export interface Diagnosis {
  toolCallParser: string | undefined;
  reasoningParser: string | undefined;
  /** A sample call as the template prints it, and whether the parser read it back. */
  sample?: { text: string; readBack: boolean } | undefined;
  findings: Finding[];
  /** How many tokens these tools add to a prompt. */
  costOf(tools: readonly ToolDefinition[]): number;
}

/** The check that every runtime makes at start-up. It needs no engine and no weights. */
export async function diagnose(
  services: Services,
  options: ParserChoice & { defaults?: ChatSettings | undefined } = {},
): Promise<Diagnosis> {
  const dialect = await loadDialect(services, options);
  return examine(dialect, options.defaults ?? {}, dialect.compiler !== undefined);
}

const PROBE: ToolDefinition = {
  name: 'probe_forecast',
  description: 'The forecast for some days.',
  parameters: {
    type: 'object',
    properties: { days: { type: 'integer', description: 'How many.' } },
    required: ['days'],
  },
};
const QUESTION: Message = { role: 'user', content: 'Will it rain this week?' };
const RESULT = 'Showers until Thursday';
const OTHER_TEMPLATE = 'Pass a template with tools to --chat-template; for a ChatML model, use chatml-tools.';
const NAME_OR_WRITE = 'Name one with --tool-call-parser, or start one with `tenon parser init`.';

/** Renders a call through the template and reads it back. */
export function examine(dialect: Dialect, settings: ChatSettings, canConstrain: boolean): Diagnosis {
  const { parser, reasoningParser, tokenizer, misfit } = dialect;
  const render = (messages: Message[], tools: readonly ToolDefinition[] = [PROBE]) =>
    renderPrompt({ templateVariables: settings.templateVariables, messages, tools }, dialect);
  const findings: Finding[] = [];
  const report = (code: Finding['code'], message: string, remedy: string) => findings.push({ code, message, remedy });

  let sample: Diagnosis['sample'];
  try {
    const before = render([QUESTION]);
    if (!before.includes(PROBE.name)) {
      report('template_without_tools', 'The chat template leaves tools out of the prompt.', OTHER_TEMPLATE);
    }
    const call = { id: createCallId(parser), name: PROBE.name, arguments: '{"days": 3}' };
    const result: Message = { role: 'tool', toolCallId: call.id, content: RESULT };
    const after = render([QUESTION, { role: 'assistant', content: '', toolCalls: [call] }, result]);
    if (!after.includes(RESULT)) {
      report('template_without_results', 'The chat template leaves tool results out of the prompt.', OTHER_TEMPLATE);
    }
    const text = replyIn(after, before, dialect);
    if (text.includes(PROBE.name))
      sample = { text, readBack: parser !== undefined && !misfit && readsBack(parser, text) };
    else if (findings.length === 0) {
      report('template_without_calls', 'The chat template leaves past calls out of the prompt.', OTHER_TEMPLATE);
    }
  } catch (error) {
    report('template_fails', `The chat template fails on a tool call. ${messageOf(error)}`, OTHER_TEMPLATE);
  }

  const name = parser?.names[0];
  const fitting = dialect.recognised.parsers.map(({ names }) => names[0]);
  const nameOne = fitting[0] ? `Use --tool-call-parser ${fitting[0]}.` : 'Name the right one with --tool-call-parser.';
  const contradicts =
    parser?.recognises && !parser.generic && fitting.length > 0 && !fitting.some((one) => one === name);
  if (!parser) {
    const message = `No tool call parser is set, so calls would arrive as text. ${misfit ?? ''}`.trimEnd();
    report('no_parser', message, misfit ? NAME_OR_WRITE : nameOne);
  } else if (sample?.readBack === false) {
    const cause = misfit ?? `The parser "${name}" cannot read a call as the chat template prints it.`;
    const message = `${cause} Such calls would arrive as text.`;
    report('wrong_parser', message, fitting[0] === name ? OTHER_TEMPLATE : nameOne);
  } else if (contradicts) report('wrong_parser', `The chat template is not one that "${name}" was made for.`, nameOne);

  const [thinker] = dialect.recognised.reasoningParsers;
  if (!reasoningParser && !parser?.readsReasoning && (thinker || /reasoning_content/.test(dialect.template.source))) {
    const remedy = thinker ? `Use --reasoning-parser ${thinker}.` : 'Name a parser with --reasoning-parser.';
    report('reasoning_not_separated', 'The model reasons, and its thoughts would arrive as the answer.', remedy);
  }

  const loose = parser && whyUnconstrained(parser, settings, canConstrain);
  if (loose) report('unconstrained', `Calls are not constrained, because ${loose.cause}.`, loose.remedy);

  const count = (tools: readonly ToolDefinition[]) => tokenizer.encode(render([QUESTION], tools)).length;
  return {
    toolCallParser: name,
    reasoningParser: reasoningParser?.names[0],
    sample,
    findings,
    costOf: (tools) => count(tools) - count([]),
  };
}

function whyUnconstrained(parser: Parser, settings: ChatSettings, canConstrain: boolean) {
  if (!canConstrain) return { cause: 'nothing enforces grammars', remedy: 'Add constraints() to the plugins.' };
  if (!parser.grammar) {
    return {
      cause: `the parser "${parser.names[0]}" has no grammar`,
      remedy: "Use the family's own parser, if it has one.",
    };
  }
  if (settings.enforceStrictTools === false) {
    return { cause: 'enforcement is off', remedy: 'Unset VLLM_ENFORCE_STRICT_TOOL_CALLING (enforceStrictTools).' };
  }
  if ((settings.strictLevel ?? parser.defaultStrictLevel) !== 'auto') return undefined;
  return { cause: 'the strict level is auto', remedy: 'Mark tools as strict, or use --tool-strict-level function.' };
}

/** What the model would have written: from where the two prompts part, to the stop token or the result. */
function replyIn(after: string, before: string, { stopIds, tokenizer }: Dialect): string {
  const [asked, answered] = [before, after].map((prompt) => prompt.split(QUESTION.content).at(-1) ?? '') as [
    string,
    string,
  ];
  const stops = stopIds.map((id) => new TextDecoder().decode(tokenizer.vocabulary.bytes(id))).filter(Boolean);
  return [...stops, RESULT].reduce((text, stop) => text.split(stop)[0] ?? '', afterPrompt(answered, asked));
}

function readsBack(parser: Parser, text: string): boolean {
  const [call] = parseReply({ parser, tools: [PROBE], chunks: [text] }).message.toolCalls ?? [];
  return call?.name === PROBE.name && JSON.parse(call.arguments).days === 3;
}
