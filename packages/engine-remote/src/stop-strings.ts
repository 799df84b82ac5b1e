/** Cuts a stream of text at the first stop string, holding back whatever may turn out to be the start of one. */
export class StopStrings {
  /** The stop string, once one has been seen. */
  found: string | undefined;
  readonly #stops: readonly string[];
  #held = '';

  constructor(stops: readonly string[]) {
    this.#stops = stops.filter((stop) => stop !== '');
  }

  /** Returns the text that is now sure to be part of the reply. */
  push(piece: string): string {
    const text = this.#held + piece;
    let sure = text.length;
    for (const stop of this.#stops) {
      const index = text.indexOf(stop);
      if (index >= 0 && index < sure) [sure, this.found] = [index, stop];
    }
    if (this.found === undefined) {
      for (const stop of this.#stops) sure = Math.min(sure, startOfPartial(text, stop));
      this.#held = text.slice(sure);
    } else this.#held = '';
    return text.slice(0, sure);
  }

  /** Returns what was held back, when no more text will come. */
  end(): string {
    return this.#held;
  }
}

/** Where the longest ending of `text` that `stop` starts with begins. */
function startOfPartial(text: string, stop: string): number {
  let index = Math.max(text.length - stop.length + 1, 0);
  while (index < text.length && !stop.startsWith(text.slice(index))) index++;
  return index;
}
