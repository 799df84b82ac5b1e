import { type AST, RegExpParser } from '@eslint-community/regexpp';

/** The most instructions in a pattern, with its counted repetitions written out. */
const MAX_INSTRUCTIONS = 5000;

/** One step of a backtracking matcher. Unless it says otherwise, the next instruction follows. */
export type Instruction =
  | { type: 'character'; accepts(character: string): boolean }
  /** Tries `first`, and `second` if that fails. `id` counts the forks. */
  | { type: 'fork'; first: number; second: number; id: number }
  | { type: 'jump'; to: number }
  /** Notes the position in a slot. */
  | { type: 'save'; slot: number }
  /** Runs what follows up to its `match` without moving, and goes on at `next`. */
  | { type: 'look'; negate: boolean; next: number }
  | { type: 'back'; count: number }
  | { type: 'start' | 'end' | 'match' };

/** A compiled regular expression. */
export interface Program {
  readonly instructions: readonly Instruction[];
  readonly forks: number;
  /** The slot of each named group's start. Its end is in the next. */
  readonly groups: ReadonlyMap<string, number>;
}

/** Compiles a JavaScript regular expression with the flags `su`. Throws if it is invalid, or needs what is missing here. */
export function compileProgram(source: string): Program {
  const compiler = new Compiler();
  const pattern = new RegExpParser({ ecmaVersion: 2023 }).parsePattern(source, 0, source.length, { unicode: true });
  compiler.alternatives(pattern.alternatives);
  compiler.add({ type: 'match' });
  return compiler;
}

class Compiler implements Program {
  readonly instructions: Instruction[] = [];
  readonly groups = new Map<string, number>();
  forks = 0;
  #nodes = 0;

  add<T extends Instruction>(instruction: T): T {
    this.instructions.push(instruction);
    return instruction;
  }

  alternatives(alternatives: readonly AST.Alternative[], behind = false): void {
    const jumps = alternatives.map(({ elements }, index) => {
      const fork = index < alternatives.length - 1 ? this.#fork() : undefined;
      if (behind && !elements.every(isCharacter)) throw new Error('a lookbehind holds more than single characters');
      if (behind) this.add({ type: 'back', count: elements.length });
      for (const element of elements) this.#element(element);
      if (!fork) return undefined;
      fork.second = this.instructions.length + 1;
      return this.add({ type: 'jump', to: 0 });
    });
    for (const jump of jumps) if (jump) jump.to = this.instructions.length;
  }

  #element(node: AST.Element): void {
    if (Math.max(++this.#nodes, this.instructions.length) > MAX_INSTRUCTIONS) throw new Error('it is too large');
    if (isCharacter(node)) this.add({ type: 'character', accepts: testOf(node) });
    else if (node.type === 'Quantifier') this.#repeat(node);
    else if (node.type === 'CapturingGroup' && node.name) this.#capture(node.name, node);
    else if (node.type === 'CapturingGroup' || node.type === 'Group') this.alternatives(node.alternatives);
    else if (node.type !== 'Assertion' || node.kind === 'word') throw new Error(`it uses ${node.raw}`);
    else if ('alternatives' in node) {
      const look = this.add({ type: 'look', negate: node.negate, next: 0 });
      this.alternatives(node.alternatives, node.kind === 'lookbehind');
      this.add({ type: 'match' });
      look.next = this.instructions.length;
    } else this.add({ type: node.kind });
  }

  #capture(name: string, { alternatives }: AST.CapturingGroup): void {
    const slot = this.groups.get(name) ?? 2 * this.groups.size;
    this.groups.set(name, slot);
    this.add({ type: 'save', slot });
    this.alternatives(alternatives);
    this.add({ type: 'save', slot: slot + 1 });
  }

  #repeat({ element, min, max, greedy }: AST.Quantifier): void {
    for (let count = 0; count < min; count++) this.#element(element);
    const forks = [];
    if (max === Infinity) {
      if (mayBeEmpty(element)) throw new Error(`it repeats ${element.raw}, which may be empty`);
      const to = this.instructions.length;
      forks.push(this.#fork());
      this.#element(element);
      this.add({ type: 'jump', to });
    } else {
      for (let count = min; count < max; count++) {
        forks.push(this.#fork());
        this.#element(element);
      }
    }
    const after = this.instructions.length;
    for (const fork of forks) [fork.first, fork.second] = greedy ? [fork.first, after] : [after, fork.first];
  }

  #fork() {
    return this.add({ type: 'fork', first: this.instructions.length + 1, second: 0, id: this.forks++ });
  }
}

function isCharacter({ type }: AST.Element): boolean {
  return type === 'Character' || type === 'CharacterSet' || type === 'CharacterClass';
}

function mayBeEmpty(node: AST.Element): boolean {
  if (node.type === 'Quantifier') return node.min === 0 || mayBeEmpty(node.element);
  if (node.type !== 'Group' && node.type !== 'CapturingGroup') return !isCharacter(node);
  return node.alternatives.some(({ elements }) => elements.every(mayBeEmpty));
}

function testOf(node: AST.Element): (character: string) => boolean {
  if (node.type === 'Character') {
    const expected = String.fromCodePoint(node.value);
    return (character) => character === expected;
  }
  const set = new RegExp(node.raw, 'su');
  const ascii = Array.from({ length: 128 }, (_, code) => set.test(String.fromCharCode(code)));
  return (character) => ascii[character.charCodeAt(0)] ?? set.test(character);
}
