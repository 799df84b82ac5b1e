import type { ToolCall } from '@tenon/core';
import type { TemplatePrinter } from '@tenon/core/internal';
import type { BodyDescription, CallDescription, NamedCall } from '@tenon/parser-kit';
import { type LearnedArguments, learnArguments } from './learn-arguments.ts';
import { around, dropEnd, isMarker, markersIn, piecesOf, sharedEnd, sharedStart } from './pieces.ts';
import { ANSWER, IDS, KEYS, NAMES, probeCall, replyOf, Unlearned } from './probes.ts';

/** The fixed text of a reply with two calls. Each field ends where a name or arguments begin. */
interface Frame {
  head: string;
  /** Between a name and its arguments. */
  inside: string;
  /** From the first call's arguments to the second's name. Absent if the template takes one call a turn. */
  middle: string | undefined;
  tail: string;
}

/** Stand-ins for the kit's slots that are single words, and hold no braces. */
const SLOTS = { id: IDS[0], index: 'probeIndex', number: 'probeNumber' };
const COUNTER = /(?<!\w)\d(?!\w)(?!.*(?<!\w)\d(?!\w))/s;

/** The description of the calls that a template prints, and the marker that ends a turn with calls, if it shows one. */
export function learnCalls(
  printer: TemplatePrinter,
  known: { stops: readonly string[]; thoughtCloser: string | undefined },
): { description: CallDescription; stop: string | undefined } {
  const [answerHead = '', answerEnd = ''] = replyOf(printer, { content: ANSWER }).split(ANSWER);
  const print = (...calls: ToolCall[]) => {
    const reply = replyOf(printer, { calls }) || replyOf(printer, { calls, answered: true });
    // What stands before an answer too, such as an empty thought, is no part of a call.
    const own = reply.slice(sharedStart(reply, answerHead).length);
    const [head = ''] = own.split(NAMES[0]);
    const { thoughtCloser = '\0' } = known;
    return head.includes(thoughtCloser) ? own.slice(head.lastIndexOf(thoughtCloser) + thoughtCloser.length) : own;
  };
  if (!around(print(probeCall(0)), KEYS[0], KEYS[1])) throw new Unlearned('anything, since it prints no past call');

  const args = learnArguments((first) => print(probeCall(0, first)));
  const frame = frameOf(print(probeCall(0)), print(probeCall(0), probeCall(1)), args.text);
  const { tail, stop } = withoutTurnEnd(frame, answerEnd, known.stops);
  const description = JSON.stringify(describe({ ...frame, tail }, args));
  const slotted = Object.entries(SLOTS).reduce(
    (text, [slot, word]) => text.replaceAll(word, `{{${slot}}}`),
    description,
  );
  return { description: JSON.parse(slotted), stop };
}

function frameOf(one: string, two: string, args: string): Frame {
  const [head, inside = '', tail = ''] = around(one, NAMES[0], args) ?? [];
  if (head === undefined) throw new Unlearned('the place of the name, which does not stand before the arguments');
  if (inside.includes(NAMES[0])) throw new Unlearned('the place of the name, which stands in a call twice');
  const both = around(two.replaceAll(IDS[1], IDS[0]), NAMES[0], args, NAMES[1], args);
  if (!both) return { head, inside, middle: undefined, tail };

  const [first = '', firstInside = '', middle = '', secondInside = '', last = ''] = both;
  const counted = (a: string, b: string) => {
    const [from, to] = [COUNTER.exec(a)?.[0], COUNTER.exec(b)?.[0]];
    const slot = from === '0' && to === '1' ? SLOTS.index : from === '1' && to === '2' && SLOTS.number;
    return slot ? [a.replace(COUNTER, slot), b.replace(COUNTER, slot)] : [a, b];
  };
  const [[start = '', between], [within = '', again]] = [counted(first, middle), counted(firstInside, secondInside)];
  if (within !== again) throw new Unlearned('the text after the name, which differs from call to call');
  return { head: start, inside: within, middle: between, tail: last };
}

/** The end of the turn is found by its stop token or, with no model at hand, by how an answer ends. */
function withoutTurnEnd({ tail, middle = '' }: Frame, answerEnd: string, stops: readonly string[]) {
  const ending = answerEnd.trim();
  const last = markersIn(tail).at(-1);
  const stop =
    stops.filter((one) => tail.includes(one)).sort((a, b) => tail.indexOf(a) - tail.indexOf(b))[0] ??
    markersIn(ending).find((marker) => tail.includes(marker) && !middle.includes(marker)) ??
    (ending && tail.includes(ending) ? ending : undefined) ??
    (ending && last && !last.startsWith('</') && !middle.includes(last) ? last : undefined);
  return { tail: (stop ? tail.slice(0, tail.indexOf(stop)) : tail).trimEnd(), stop };
}

function describe(frame: Frame, args: LearnedArguments): CallDescription {
  const enclosed = enclosedBody(frame, args);
  if (!enclosed) return taggedOf(frame, { beforeArguments: frame.inside, syntax: args.syntax });
  const { body, opening, closing } = enclosed;
  const head = dropEnd(frame.head, opening.length);
  const middle = frame.middle && dropEnd(frame.middle.slice(closing.length), opening.length);
  const tail = frame.tail.slice(closing.length);
  const isList = middle === undefined ? /\[\s*$/.test(head) || !head.trim() : /^[\s,;]*$/.test(middle);
  if (!isList) return taggedOf({ ...frame, head, middle, tail }, body);

  if (!head.trim()) {
    const [, argumentsKey] =
      /^\{"name": "\{\{name\}\}", "(arguments|parameters)": \{\{arguments\}\}\}$/.exec(
        'json' in body ? body.json : '',
      ) ?? [];
    if (argumentsKey !== 'arguments' && argumentsKey !== 'parameters')
      throw new Unlearned('where a call starts, since no marker shows it');
    return { layout: 'bare', argumentsKey, separator: middle ?? '\n' };
  }
  const [, lead = '', opener = '', start = ''] = /^(\s*)(.*?)(\s*\[?\s*)$/s.exec(head) ?? [];
  const [, end = '', closer = ''] = (start.includes('[') ? /^(\s*\]\s*)(.*)$/s : /^(\s*)(.*)$/s).exec(tail) ?? [];
  if (!opener) throw new Unlearned('where a list of calls starts, since no marker shows it');
  return { layout: 'list', opener, closer, start, separator: middle ?? ', ', end, body, ...(lead && { lead }) };
}

/** A body that shows its own start and end: a JSON object, or a Python call. */
function enclosedBody({ head, inside, tail }: Frame, { kind, syntax }: LearnedArguments) {
  if (kind === 'python') {
    return { opening: '', closing: ')', body: { beforeArguments: inside, afterArguments: ')', syntax } };
  }
  const opening = /\{[^{}]*"$/.exec(head)?.[0];
  const closing = /^[^{}]*\}/.exec(tail)?.[0];
  if (kind !== 'json' || !opening || !closing) return undefined;
  const { whitespace } = syntax;
  const body = /^"\s*:/.test(inside)
    ? { beforeName: opening, beforeArguments: inside, afterArguments: closing, syntax }
    : { json: `${opening}{{name}}${inside}{{arguments}}${closing}`, ...(whitespace !== 'spaced' && { whitespace }) };
  return { opening, closing, body };
}

/** What two calls have in common is their own, and the rest belongs to the block around them. */
function taggedOf({ head, middle, tail }: Frame, body: Exclude<BodyDescription, 'json'>): CallDescription {
  const closing = (middle === undefined ? tail : sharedStart(middle, tail)).trimEnd();
  const opening = (middle === undefined ? head : sharedEnd(head, middle.slice(closing.length))).trimStart();
  const [, lead = '', blockOpener = ''] = /^(\s*)(.*)$/s.exec(dropEnd(head, opening.length)) ?? [];
  const blockCloser = tail.slice(closing.length);
  if (!/\S\S/.test(opening) || (blockCloser && !blockOpener)) throw new Unlearned('the markers around a call');

  const [first, last] = [piecesOf(opening)[0], piecesOf(closing).at(-1)];
  const isWhole = 'json' in body || body.afterArguments !== undefined;
  const opener = isMarker(first) && !isWhole ? first : opening.trimEnd();
  const closer = isMarker(last) && !isWhole ? last : closing.trimStart();
  const [afterOpener, beforeCloser] = [opening.slice(opener.length), dropEnd(closing, closer.length)];
  const space = /^\s*/.exec(afterOpener)?.[0] ?? '';
  const padding = isWhole || beforeCloser.endsWith(space) ? space : '';
  const named: NamedCall = {
    beforeName: afterOpener.slice(padding.length),
    ...body,
    afterArguments: dropEnd(beforeCloser, padding.length),
  };
  // A tag that is ordinary text may be only mentioned, unless the start of a body follows it.
  const startsWithSign = 'json' in body || named.beforeName?.startsWith('<');
  return {
    layout: 'tagged',
    opener,
    closer,
    body: isWhole ? body : named,
    fences: true,
    ...(padding && { padding }),
    ...(lead && { lead }),
    ...(startsWithSign && { opensBefore: '\\s*[{<]' }),
    ...(middle === undefined ? { single: true } : { separator: dropEnd(middle.slice(closing.length), opening.length) }),
    ...(blockOpener && { block: { opener: blockOpener, closer: blockCloser } }),
  };
}
