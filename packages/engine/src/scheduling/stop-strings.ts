/** Finds stop strings in a text that arrives in pieces, holding back whatever may be the start of one. */
export class StopStrings {
  readonly #stops: readonly string[];
  #held = '';

  constructor(stops: readonly string[]) {
    this.#stops = stops.filter((stop) => stop !== '');
  }

  /** The text that is now safe to show. Of several stop strings, the one that ends first counts. */
  push(piece: string): { text: string; stoppedBy?: string } {
    const text = this.#held + piece;
    const [first] = this.#stops
      .map((stop) => ({ stop, start: text.indexOf(stop) }))
      .filter(({ start }) => start >= 0)
      .sort((a, b) => a.start + a.stop.length - (b.start + b.stop.length) || a.start - b.start);
    if (first) {
      this.#held = '';
      return { text: text.slice(0, first.start), stoppedBy: first.stop };
    }
    let safe = 0;
    while (safe < text.length && !this.#stops.some((stop) => stop.startsWith(text.slice(safe)))) safe++;
    this.#held = text.slice(safe);
    return { text: text.slice(0, safe) };
  }

  /** What was held back, once the reply has ended another way. */
  get held(): string {
    return this.#held;
  }
}
