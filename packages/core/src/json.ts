/** Whether a value is an object that is neither null nor an array. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const RAW = Symbol.for('tenon.raw-json');

/** JSON text that reaches a template as Python's `json.loads` reads it: `1.0`, long integers and key order survive. */
export class RawJson {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
    Object.defineProperty(this, RAW, { value: true });
  }

  /** Like `instanceof`, but also true for a value from another copy of this package. */
  static isInstance(value: unknown): value is RawJson {
    return isObject(value) && RAW in value;
  }
}
