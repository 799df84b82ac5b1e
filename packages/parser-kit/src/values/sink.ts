/** Takes a value as JSON text, piece by piece. */
export interface ValueSink {
  add(json: string): void;
  /** Takes back the last characters, which turned out to be damaged markup. No grammar allows such a call. */
  retract(length: number): void;
  /** Set when a value could not be read as its schema's type, and was kept as a string. */
  malformed: boolean;
}

/** A sink that only keeps what it is given. */
export class ValueBuffer implements ValueSink {
  json = '';
  malformed = false;

  add(json: string): void {
    this.json += json;
  }

  retract(length: number): void {
    this.json = this.json.slice(0, this.json.length - length);
  }
}
