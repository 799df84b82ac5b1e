import { freeText } from '../automata/free-text.ts';
import { RAW, Speller, type Spelling } from '../automata/speller.ts';
import { bytesOf, exactly, except, finalState, type State } from '../automata/state.ts';
import type { Transitions } from '../automata/transitions.ts';
import { memo } from '../memo.ts';
import type { Term, Terms } from '../regular/terms.ts';
import { EMPTY, NOTHING, type Node, type TextSource } from './nodes.ts';

/** Makes terminals. Equal ones are the same in every grammar, and so share their automata and their masks. */
export class Terminals {
  readonly #terms: Terms;
  readonly #transitions: Transitions;
  readonly #end: State;
  readonly #spellers = new Map<Spelling, Speller>();
  readonly #literals = new Map<string, Node>();
  readonly #others = new Map<string, Node>();

  constructor(terms: Terms, transitions: Transitions) {
    this.#transitions = transitions;
    this.#terms = terms;
    this.#end = finalState(transitions);
  }

  /** Fixed text inside a value, which no special token may spell. */
  literal(text: string): Node {
    return this.#literals.get(text) ?? memo(this.#literals, text, () => this.#fixed('literal', text, false));
  }

  /** Fixed text that any tokens may spell. */
  framing(text: string): Node {
    return memo(this.#others, `framing ${text}`, () => this.#fixed('literal', text, true));
  }

  marker(text: string): Node {
    return memo(this.#others, `marker ${text}`, () => this.#fixed('marker', text, true));
  }

  /** `barred` are texts, as they are spelled, that are taken out of the language at less cost than a term's. */
  regular(term: Term, spelling = RAW, barred: readonly string[] = []): Node {
    if (term === this.#terms.empty && spelling === RAW) return EMPTY;
    const state = this.#stateOf(term, spelling);
    if (!state) return NOTHING;
    return {
      kind: 'terminal',
      state: except(this.#transitions, state, barred),
      source: { kind: 'regular', term, spelling },
    };
  }

  text(source: TextSource): Node {
    const { trigger, barredStart, fences, mustFire } = source;
    return memo(this.#others, `text ${trigger.id} ${barredStart.id} ${fences} ${mustFire}`, () => {
      const start = this.#stateOf(trigger, RAW);
      if (!start && mustFire) return NOTHING;
      const state = freeText(this.#transitions, start, this.#stateOf(barredStart, RAW), fences, mustFire);
      return { kind: 'terminal', state, source };
    });
  }

  #stateOf(term: Term, spelling: Spelling): State | null {
    return memo(this.#spellers, spelling, () => new Speller(this.#terms, this.#transitions, spelling)).stateOf(term);
  }

  #fixed(kind: 'literal' | 'marker', text: string, admitsSpecial: boolean): Node {
    if (text === '') return EMPTY;
    if (!text.isWellFormed()) return NOTHING;
    const state = exactly(this.#transitions, bytesOf(text), this.#end, admitsSpecial);
    if (kind === 'marker') state.marker = text;
    return { kind: 'terminal', state, source: { kind, text } };
  }
}
