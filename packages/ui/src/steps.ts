import type { TraceLine } from '@tenon/trace';
import type { Step, StepSummary } from './protocol.ts';

/** Folds the lines of a trace into steps. */
export class Steps {
  version = 0;
  readonly #steps = new Map<number, Step>();
  readonly #mostCharacters: number;
  #characters = 0;
  #count = 0;
  /** By call id. */
  readonly #owners = new Map<string, Step>();

  /** Each step holds a whole prompt, so beyond `mostCharacters` of them the oldest go. */
  constructor(mostCharacters = Infinity) {
    this.#mostCharacters = mostCharacters;
  }

  list(): StepSummary[] {
    return [...this.#steps.values()].map(({ id, time, runId, step, ms, parse, error }) => {
      const calls = parse?.message.toolCalls?.map(({ name }) => name).join(', ');
      const title = error?.message ?? calls ?? parse?.message.content ?? '';
      return { id, time, ms, title: title.slice(0, 80), ...(runId && step && { runId, step }) };
    });
  }

  get(id: number): Step | undefined {
    return this.#steps.get(id);
  }

  add(line: TraceLine): void {
    this.version++;
    if (line.type === 'reply') this.#open(line);
    if (line.type !== 'decision' && line.type !== 'result') return;
    const step = this.#owners.get(line.type === 'decision' ? line.record.callId : line.call.id);
    if (!step) return;
    if (line.type === 'decision') {
      step.decisions.push(line.record);
      step.ms.waiting += line.ms.waiting;
    } else {
      step.results.push({ call: line.call, status: line.status, content: line.content });
      step.ms.tools += line.ms.running;
    }
  }

  #open({ runId, step: number, ms, ...reply }: Extract<TraceLine, { type: 'reply' }>): void {
    const place = runId && number ? { runId, step: number } : {};
    const step = {
      ...reply,
      ...place,
      id: this.#count++,
      decisions: [],
      results: [],
      ms: { ...ms, waiting: 0, tools: 0 },
    };
    this.#steps.set(step.id, step);
    for (const { id } of step.parse?.message.toolCalls ?? []) this.#owners.set(id, step);
    this.#characters += step.prompt.length;
    for (const old of this.#steps.values()) {
      if (this.#characters <= this.#mostCharacters || old === step) break;
      this.#characters -= old.prompt.length;
      this.#steps.delete(old.id);
      for (const { id } of old.parse?.message.toolCalls ?? []) this.#owners.delete(id);
    }
  }
}
