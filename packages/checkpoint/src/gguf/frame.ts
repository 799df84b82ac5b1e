const MAGIC = 'GGUF';
const [STRING, LIST] = [8, 9];
/** The bytes of a number or a flag, by its type. */
const WIDTHS = [1, 1, 2, 2, 4, 4, 4, 1, undefined, undefined, 8, 8, 8];
const COUNT_OFFSET = 16;
const FIRST_ENTRY = 24;
/** The library reads only so far ahead that it might cut a longer string. */
const LONG_STRING = 2 ** 18;

/** Each is several times what the largest real model needs. */
export const LIMITS = {
  headerBytes: 2 ** 26,
  entries: 4096,
  tensors: 2 ** 15,
  nameBytes: 256,
  dimensions: 4,
  /** Over all lists. */
  numbers: 2 ** 21,
  strings: 2 ** 22,
} as const;

/** Why some bytes are no GGUF header. */
export class BadHeader extends Error {}

/** The header goes on past the bytes that were given. */
export class MoreBytes extends Error {}

/** A header whose lengths and counts are sound. */
export interface Frame {
  length: number;
  /** The header without the entries of `texts`. */
  rest: Buffer;
  /** The lists of strings, and the long strings. */
  texts: Map<string, () => string | string[]>;
}

export function startsAsGguf(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, MAGIC.length) === MAGIC;
}

/**
 * Steps through a header before `@huggingface/gguf` reads it, since the library takes what lies past the end of a file
 * for zeros, and believes counts of millions. The vocabulary's strings are set aside, because it would drop the U+FEFF
 * that some tokens start with.
 */
export function frameHeader(bytes: Buffer, fileSize: number): Frame {
  if (!startsAsGguf(bytes)) throw new BadHeader('it does not start as a GGUF file does');
  const cursor = new Cursor(bytes, fileSize, MAGIC.length);
  const version = cursor.uint32();
  if (version !== 2 && version !== 3) {
    throw new BadHeader(version % 2 ** 16 ? `its version is ${version}, not 2 or 3` : 'it is not little-endian');
  }
  const tensors = cursor.count('tensors', LIMITS.tensors);
  const entries = cursor.count('entries', LIMITS.entries);

  const texts: Frame['texts'] = new Map();
  const kept: Buffer[] = [];
  for (let entry = 0; entry < entries; entry++) {
    const start = cursor.position;
    const key = cursor.string(LIMITS.nameBytes);
    const text = skipValue(cursor, key);
    if (text) texts.set(key, text);
    else kept.push(bytes.subarray(start, cursor.position));
  }
  const tensorsStart = cursor.position;
  for (let tensor = 0; tensor < tensors; tensor++) {
    const name = cursor.string(LIMITS.nameBytes);
    const dimensions = cursor.uint32();
    if (dimensions > LIMITS.dimensions) throw new BadHeader(`${JSON.stringify(name)} has ${dimensions} dimensions`);
    cursor.skip(8 * dimensions + 12);
  }

  const length = cursor.position;
  const rest = Buffer.concat([bytes.subarray(0, FIRST_ENTRY), ...kept, bytes.subarray(tensorsStart, length)]);
  rest.writeBigUInt64LE(BigInt(kept.length), COUNT_OFFSET);
  return { length, rest, texts };
}

/** Returns the way to read the value, if it is to be set aside. */
function skipValue(cursor: Cursor, key: string): (() => string | string[]) | undefined {
  const outer = cursor.uint32();
  const type = outer === LIST ? cursor.uint32() : outer;
  const width = WIDTHS[type];
  if (type !== STRING && !width) {
    throw new BadHeader(`${JSON.stringify(key)} ${type === LIST ? 'is a list of lists' : `has the type ${type}`}`);
  }
  const count = outer === LIST ? cursor.listLength(width ? 'numbers' : 'strings') : 1;
  const start = cursor.position;
  if (width) return void cursor.skip(count * width);

  for (let index = 0; index < count; index++) cursor.skipString();
  if (outer === STRING) return cursor.position - start > LONG_STRING ? () => cursor.at(start).string() : undefined;
  return () => {
    const reader = cursor.at(start);
    return Array.from({ length: count }, () => reader.string());
  };
}

class Cursor {
  position: number;
  readonly #bytes: Buffer;
  readonly #fileSize: number;
  readonly #items = { numbers: 0, strings: 0 };

  constructor(bytes: Buffer, fileSize: number, position: number) {
    this.#bytes = bytes;
    this.#fileSize = fileSize;
    this.position = position;
  }

  at(position: number): Cursor {
    return new Cursor(this.#bytes, this.#fileSize, position);
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    const end = this.position + length;
    if (end > this.#fileSize) throw new BadHeader('it ends before its header does');
    if (end > LIMITS.headerBytes) throw new BadHeader(`its header is longer than ${LIMITS.headerBytes} bytes`);
    if (end > this.#bytes.length) throw new MoreBytes();
    this.position = end;
    return end - length;
  }

  uint32(): number {
    return this.#bytes.readUInt32LE(this.skip(4));
  }

  count(what: string, most: number, before = 0): number {
    const count = before + this.uint32() + this.uint32() * 2 ** 32;
    if (count > most) throw new BadHeader(`it claims ${count} ${what}, and the limit is ${most}`);
    return count - before;
  }

  listLength(kind: 'numbers' | 'strings'): number {
    const length = this.count(kind, LIMITS[kind], this.#items[kind]);
    this.#items[kind] += length;
    return length;
  }

  skipString(most: number = LIMITS.headerBytes): number {
    return this.skip(this.count('bytes in a string', most));
  }

  string(most?: number): string {
    return this.#bytes.toString('utf8', this.skipString(most), this.position);
  }
}
