import { type ModelProfile, messageOf, TenonError } from '@tenon/core';
import { readBack, templatePrinters } from '@tenon/core/internal';
import { describedParser, type ParserDescription, type ThoughtTags } from '@tenon/parser-kit';
import { learnCalls } from './learn-calls.ts';
import { type LearnedThought, learnThought } from './learn-thought.ts';
import { markersIn } from './pieces.ts';
import { probeCall, TOOLS, Unlearned } from './probes.ts';

/** What a chat template shows of its model's replies, as plain data. */
export interface LearnedFormat {
  /** Absent unless a parser made from it has read back hard calls. `fault` then says what could not be learned. */
  parser?: ParserDescription | undefined;
  fault?: string | undefined;
  /** Absent unless the template prints thought between markers. */
  thought?: ThoughtTags | undefined;
}

const learned = new WeakMap<ModelProfile, LearnedFormat>();

/** Learns how a model writes calls and thought, by comparing what its chat template prints for probe conversations. */
export function learnFormat(model: ModelProfile): LearnedFormat {
  const format = learned.get(model) ?? learn(model);
  learned.set(model, format);
  return format;
}

function learn(model: ModelProfile): LearnedFormat {
  const printers = templatePrinters(model, TOOLS);
  let thought: LearnedThought | undefined;
  for (const printer of printers) thought ??= learnThought(printer);
  const tags = thought && { ...thought.tags, markers: markersOf(thought.tags, model) };

  const faults: { fault: string; depth: number }[] = [];
  for (const printer of printers) {
    try {
      printer.turn({ calls: [probeCall(0)], answered: true });
      const { description, stop } = learnCalls(printer, { stops: model.stops ?? [], thoughtCloser: tags?.closer });
      const parser: ParserDescription = {
        calls: description.layout === 'bare' ? description : withMarkers(description, markersOf(description, model)),
        ...(stop && { stopTokens: [stop] }),
        ...(thought && !thought.field.startsWith('reasoning') && { thoughtField: thought.field }),
      };
      const { printed, fault = printed ? undefined : 'a plain call' } = readBack(
        describedParser(['template'], parser),
        model,
      );
      if (!fault) return { parser, thought: tags };
      faults.push({ fault: `a format that reads back ${fault}`, depth: 2 });
    } catch (error) {
      if (error instanceof Unlearned) faults.push({ fault: error.message, depth: 1 });
      else if (!TenonError.isInstance(error)) throw error;
      else faults.push({ fault: `anything: ${messageOf(error).replace(/\.$/, '')}`, depth: 0 });
    }
  }
  // The attempt that came furthest says the most.
  const [{ fault } = { fault: 'anything, since there is no template to render' }] = faults.sort(
    (a, b) => b.depth - a.depth,
  );
  return { fault: `From the chat template, Tenon could not learn ${fault}.`, thought: tags };
}

/** The vocabulary's markers that a description uses or, with no vocabulary, all that look like one. */
function markersOf(description: object, { markers }: ModelProfile): string[] {
  const texts: string[] = [];
  JSON.stringify(description, (key, value: unknown) => {
    if (typeof value === 'string' && key !== 'keyPattern' && key !== 'opensBefore') texts.push(value);
    return value;
  });
  const used = markers?.filter((marker) => texts.some((text) => text.includes(marker))) ?? texts.flatMap(markersIn);
  return [...new Set(used)].sort((a, b) => b.length - a.length);
}

type Marked = Exclude<ParserDescription['calls'], { layout: 'bare' }>;

function withMarkers(description: Marked, markers: string[]): Marked {
  const { body } = description;
  if (body === 'json' || 'json' in body || !(body.syntax?.bareKeys || body.syntax?.members?.rawStrings))
    return { ...description, markers };
  return { ...description, markers, body: { ...body, syntax: { ...body.syntax, markers } } };
}
