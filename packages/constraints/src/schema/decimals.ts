import type { Term, Terms } from '../regular/terms.ts';

/** The most digits that a number may have before its point, and after it. */
export const WHOLE_DIGITS = 21;
export const FRACTION_DIGITS = 24;

/** A magnitude as significant digits, the first of which stands for ten to the power `exponent`. */
export interface Decimal {
  digits: string;
  exponent: number;
}

export function decimalOf(value: number): Decimal {
  const [mantissa = '', exponent = ''] = Math.abs(value).toExponential().split('e');
  return { digits: mantissa.replace('.', ''), exponent: Number(exponent) };
}

/** The digits before and after the point. */
export function positional({ digits, exponent }: Decimal): [whole: string, fraction: string] {
  if (exponent < 0) return ['0', '0'.repeat(-exponent - 1) + digits];
  return [digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'), digits.slice(exponent + 1)];
}

/** Unsigned numerals above `bound`, or equal to it unless `strictly`. Exponents need one digit before the point. */
export function magnitudesAbove(terms: Terms, bound: Decimal, strictly: boolean): Term {
  const digit = terms.range('0', '9');
  const digits = terms.repeat(digit, 0);
  const anyFraction = terms.optional(terms.concat(terms.literal('.'), digits));
  const higher = (character: string) => terms.range(String.fromCharCode(character.charCodeAt(0) + 1), '9');

  const wholesAbove = (whole: string) =>
    terms.or([
      terms.concat(terms.range('1', '9'), terms.repeat(digit, whole.length)),
      [...whole].reduceRight((rest, character, index) => {
        const left = whole.length - index - 1;
        const larger = terms.concat(higher(character), terms.repeat(digit, left, left));
        return terms.or([larger, terms.concat(terms.literal(character), rest)]);
      }, terms.nothing),
    ]);

  const above = (whole: string, fraction: string): Term => {
    if (whole.length > WHOLE_DIGITS) return terms.nothing;
    const exceed = strictly || fraction.length > FRACTION_DIGITS;
    const places = [...fraction.slice(0, FRACTION_DIGITS)].reduceRight(
      (rest, character) =>
        terms.or([terms.concat(higher(character), digits), terms.concat(terms.literal(character), rest)]),
      exceed ? terms.sequence(digits, higher('0'), digits) : digits,
    );
    const tail = fraction === '' && !exceed ? anyFraction : terms.concat(terms.literal('.'), places);
    return terms.or([terms.concat(wholesAbove(whole), anyFraction), terms.concat(terms.literal(whole), tail)]);
  };

  const mark = terms.or([terms.literal('e'), terms.literal('E')]);
  const mantissa = terms.sequence(digit, anyFraction, mark);
  if (bound.digits === '0') return terms.or([above('0', ''), terms.concat(mantissa, terms.anything)]);

  const [plus, minus] = [terms.optional(terms.literal('+')), terms.literal('-')];
  const size = String(Math.abs(bound.exponent));
  const zeros = terms.repeat(terms.literal('0'), 0);
  const [same, larger] = [terms.concat(zeros, terms.literal(size)), terms.concat(zeros, wholesAbove(size))];
  const sign = bound.exponent < 0 ? minus : bound.exponent > 0 ? plus : terms.or([plus, minus]);
  const exponentsAbove =
    bound.exponent < 0
      ? terms.or([terms.concat(plus, digits), terms.concat(minus, terms.without(digits, terms.or([same, larger])))])
      : terms.concat(plus, larger);
  return terms.or([
    above(...positional(bound)),
    terms.sequence(above(bound.digits.slice(0, 1), bound.digits.slice(1)), mark, sign, same),
    terms.concat(mantissa, exponentsAbove),
  ]);
}

/** A divisor as a whole number, and the count of its places after the point. */
export function scaled(divisor: number): { modulus: number; places: number } {
  const [whole, fraction] = positional(decimalOf(divisor));
  return { modulus: Number(whole + fraction), places: fraction.length };
}

const NUMERAL_CUTS = [0x2d, 0x2e, 0x2f, ...Array.from({ length: 11 }, (_, digit) => 0x30 + digit)];

/** Numerals with no exponent that `divisor` divides exactly, in decimal arithmetic. */
export function multiplesOf(terms: Terms, divisor: number): Term {
  const { modulus, places } = scaled(divisor);
  const state = (remainder: number, placesRead: number | undefined): Term => {
    let padded = remainder;
    for (let place = placesRead ?? 0; place < places; place++) padded = (padded * 10) % modulus;
    // Knowing how many digits it takes to reach a multiple lets searches go straight to one.
    let shortest = 0;
    while (places === 0 && (modulus - ((remainder * 10 ** shortest) % modulus)) % modulus >= 10 ** shortest) shortest++;
    const derive = (point: number): Term => {
      const digit = point - 0x30;
      if (point === 0x2d) return state(remainder, placesRead);
      if (digit < 0) return point === 0x2e ? state(remainder, 0) : terms.nothing;
      if (placesRead === places) return digit === 0 && remainder === 0 ? state(0, places) : terms.nothing;
      return state((remainder * 10 + digit) % modulus, placesRead === undefined ? undefined : placesRead + 1);
    };
    return terms.custom(
      padded === 0,
      { shortest, cuts: () => NUMERAL_CUTS, derive },
      `${divisor} ${remainder} ${placesRead}`,
    );
  };
  return state(0, undefined);
}

/** The next double above `value`. */
export function nextUp(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] = (bits[0] ?? 0n) + (value > 0 ? 1n : -1n);
  return new Float64Array(bits.buffer)[0] ?? value;
}
