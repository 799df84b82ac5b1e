/** What goes wrong inside a template. The statement that it passes through first gives it a line. */
export class Fault extends Error {
  line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** What a template raises on purpose, about the conversation. */
export class Refusal extends Fault {}
