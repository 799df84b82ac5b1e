import { checkOptions, type KnownOptions, TenonError } from '@tenon/core';

/** Bounds on what a grammar may cost. Each counts size or steps, never time. */
export interface ConstraintLimits {
  /** Characters in one schema (as compact JSON), GBNF source, structural tag or trigger. Default 1,000,000. */
  size: number;
  /** Levels of nesting in a schema, a grammar or a regular expression. Default 200. */
  depth: number;
  /** Characters in one regular expression. Default 20,000. */
  patternLength: number;
  /** Steps in one call: compiling a grammar, computing a mask or accepting a token. Default 3,000,000. */
  work: number;
  /** Readings of a reply that are open at once. Default 20,000. */
  readings: number;
  /** Spaces and tabs in a row between the parts of a value. Default 64. */
  whitespace: number;
  /** Kilobytes of automata and masks kept between requests, roughly. Default 131,072. */
  cache: number;
}

const DEFAULT_LIMITS: ConstraintLimits = {
  size: 1_000_000,
  depth: 200,
  patternLength: 20_000,
  work: 3_000_000,
  readings: 20_000,
  whitespace: 64,
  cache: 131_072,
};

/** The defaults, with the given limits in their place. */
export function limitsOf(given: Partial<ConstraintLimits> = {}): ConstraintLimits {
  const known = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, 'number']));
  checkOptions('limits', given, known as KnownOptions<ConstraintLimits>);
  const changed = Object.entries(given).filter(([, value]) => value !== undefined);
  const [wrong] = changed.find(([, value]) => !Number.isInteger(value) || value < 0) ?? [];
  if (wrong === undefined) return { ...DEFAULT_LIMITS, ...Object.fromEntries(changed) };
  throw new TenonError('invalid_config', `The constraint limit "${wrong}" must be a whole number.`);
}

/** Counts the work of the call in progress, and the memory that calls have left behind. */
export class Budget {
  readonly limits: ConstraintLimits;
  retainedBytes = 0;
  #spent = 0;

  constructor(limits: ConstraintLimits) {
    this.limits = limits;
  }

  /** Runs one call with a fresh allowance of work. */
  run<T>(call: () => T): T {
    this.renew();
    try {
      return call();
    } catch (error) {
      // Chains of references can nest deeper than any one schema or rule shows.
      if (error instanceof RangeError && error.message.includes('call stack'))
        throw this.exceeded('depth', 'A grammar');
      throw error;
    }
  }

  renew(): void {
    this.#spent = 0;
  }

  spend(steps: number): void {
    this.#spent += steps;
    if (this.#spent > this.limits.work) throw this.exceeded('work', 'Enforcing the grammar');
  }

  /** Pays for something that is built once and kept. */
  retain(bytes: number): void {
    this.retainedBytes += bytes;
    this.spend(10);
  }

  check(limit: keyof ConstraintLimits, amount: number, subject: string): void {
    if (amount > this.limits[limit]) throw this.exceeded(limit, subject);
  }

  /** Data as JSON text, within the limit on size. */
  serialize(data: unknown, subject: string): string {
    let text: string;
    try {
      text = JSON.stringify(data) ?? 'null';
    } catch (cause) {
      if (cause instanceof RangeError) throw this.exceeded('depth', subject);
      throw new TenonError('invalid_grammar', `${subject} is not JSON data.`, { cause });
    }
    this.check('size', text.length, subject);
    return text;
  }

  exceeded(limit: keyof ConstraintLimits, subject: string): TenonError {
    return new TenonError('limit_exceeded', `${subject} exceeds the limit "${limit}" of ${this.limits[limit]}.`, {
      remedy: `Simplify it, or raise limits.${limit} in constraints().`,
    });
  }
}
