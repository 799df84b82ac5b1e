import { parseReply } from '@tenon/core';
import type { TemplatePrinter } from '@tenon/core/internal';
import { type ThoughtTags, taggedThought } from '@tenon/parser-kit';
import { around, dropEnd, isMarker, markersIn, piecesOf, sharedStart } from './pieces.ts';
import { ANSWER, NAMES, orNothing, probeCall, replyOf, THOUGHT } from './probes.ts';

/** The fields from which templates read a past thought. The runtime fills the first two. */
const FIELDS = ['reasoning_content', 'reasoning', 'thinking', 'thought', 'tool_plan'];

/** How a template prints thought, and the field of a message that it reads it from. */
export interface LearnedThought {
  tags: ThoughtTags;
  field: string;
}

/** Gives nothing unless the template prints a thought between markers, and that reads back. */
export function learnThought(printer: TemplatePrinter): LearnedThought | undefined {
  for (const field of FIELDS) {
    const print = (turn: object) => orNothing(() => printer.turn({ ...turn, [field]: THOUGHT }));
    const beforeAnswer = around(print({ content: ANSWER }), THOUGHT, ANSWER);
    const beforeCall = around(print({ calls: [probeCall(0)], answered: true }), THOUGHT, NAMES[0]);
    const [start, between] = beforeAnswer ?? beforeCall ?? [];
    if (start === undefined || between === undefined) continue;

    const [answerStart = '', answerEnd = ''] = replyOf(printer, { content: ANSWER }).split(ANSWER);
    const opener = openerIn(start, printer);
    const shared =
      beforeAnswer && beforeCall ? sharedStart(between, beforeCall[1] ?? '') : (markersIn(between)[0] ?? '');
    const own = beforeAnswer && between.endsWith(answerStart) ? dropEnd(between, answerStart.length).trim() : '';
    const closer = own || shared.trim();
    if (markersIn(opener).length === 0 || markersIn(closer).length === 0) continue;

    const answerOpener = answerStart.split(closer).at(-1)?.trim() ?? '';
    const [answerCloser = '', turnEnd] = markersIn(answerEnd);
    const answer = isMarker(answerOpener) && { opener: answerOpener, closer: turnEnd ? answerCloser : '' };
    const tags = { opener, closer, ...(answer && { answer }) };
    if (readsBack(tags, start, between, Boolean(beforeAnswer))) return { tags, field };
  }
  return undefined;
}

/** The text before a thought, less the turn's header, which every prompt has too. */
function openerIn(start: string, printer: TemplatePrinter): string {
  const prompts = [true, false].map((on) => orNothing(() => printer.prompt({ enable_thinking: on, thinking: on })));
  const header = prompts.reduce((text, prompt) => (prompt ? sharedStart(text, prompt) : text), start);
  const own = start.slice(header.length).trimEnd();
  if (own.trim() && !/^\w/.test(own)) return isMarker(own.trim()) ? own.trim() : own;
  // The prompt itself opens the thought, or a label after a marker does.
  const from = piecesOf(header).findLast(isMarker);
  return from ? start.slice(header.lastIndexOf(from)).trimEnd() : '';
}

function readsBack(tags: ThoughtTags, start: string, between: string, answers: boolean): boolean {
  const output = start.slice(start.lastIndexOf(tags.opener)) + THOUGHT + between + ANSWER;
  const { message } = parseReply({
    reasoningParser: { names: ['template'], ...taggedThought(tags) },
    tools: [],
    chunks: [output],
  });
  return message.reasoning?.trim() === THOUGHT && (!answers || message.content.trim() === ANSWER);
}
