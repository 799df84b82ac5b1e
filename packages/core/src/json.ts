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

/** Whether arrays and objects nest more than `levels` deep. A cycle counts as too deep. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeperThan(member, levels - 1));
}

/** A copy of a JSON value with every string changed, keys included. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [change(key), mapStrings(member, change)])) as T;
}

/** JSON text with sorted keys, so that equal values have equal texts. */
export function canonicalJson(value: unknown): string {
  const sorted = (object: object) => Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify(value, (_, member: unknown) =>
    isObject(member) ? Object.fromEntries(sorted(member)) : member,
  );
}
