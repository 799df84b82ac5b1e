/**
 * Tries of tokens by their bytes, as flat arrays in preorder: the nodes below `n` are those from `n + 1` up to `end[n]`,
 * and the tokens that end at `n` are those of `tokens` from `first[n]` up to `first[n + 1]`.
 */
export class Trie {
  readonly byte: Uint8Array;
  readonly depth: Uint16Array;
  readonly end: Int32Array;
  readonly first: Int32Array;
  readonly tokens: Int32Array;
  /** The root of each group. */
  readonly roots: number[] = [];
  /** The children, by byte, of the nodes that have many. */
  readonly #wide = new Map<number, Int32Array>();

  /** `spellings` has the bytes of each token, one character each. */
  constructor(spellings: readonly string[], groups: readonly (readonly number[])[]) {
    const [byte, depth, end, first, tokens]: [number[], number[], number[], number[], number[]] = [[], [], [], [], []];
    const open: number[] = [];
    const closeBelow = (level: number) => {
      while (open.length > level) end[open.pop() ?? 0] = byte.length;
    };
    const add = (value: number) => {
      depth.push(open.length);
      open.push(byte.length);
      byte.push(value);
      end.push(0);
      first.push(tokens.length);
    };
    for (const group of groups) {
      this.roots.push(byte.length);
      add(0);
      let previous = '';
      for (const id of group.toSorted((a, b) => compare(spellings[a] ?? '', spellings[b] ?? ''))) {
        const spelling = spellings[id] ?? '';
        let shared = 0;
        while (shared < previous.length && previous[shared] === spelling[shared]) shared++;
        closeBelow(shared + 1);
        for (let index = shared; index < spelling.length; index++) add(spelling.charCodeAt(index));
        tokens.push(id);
        previous = spelling;
      }
      closeBelow(0);
    }
    first.push(tokens.length);
    this.byte = Uint8Array.from(byte);
    this.depth = Uint16Array.from(depth);
    this.end = Int32Array.from(end);
    this.first = Int32Array.from(first);
    this.tokens = Int32Array.from(tokens);
  }

  /** The child of a node by its byte, or 0 if there is none. */
  child(node: number, byte: number): number {
    const end = this.end[node] ?? 0;
    if (end - node > 2000) return (this.#wide.get(node) ?? this.#index(node))[byte] ?? 0;
    for (let child = node + 1; child < end; child = this.end[child] ?? end) if (this.byte[child] === byte) return child;
    return 0;
  }

  /** The node that these bytes lead to, or 0. */
  find(from: number, bytes: string): number {
    let node = from;
    for (let index = 0; index < bytes.length; index++) {
      node = this.child(node, bytes.charCodeAt(index));
      if (node === 0) break;
    }
    return node;
  }

  tokensAt(node: number): Int32Array {
    return this.tokens.subarray(this.first[node], this.first[node + 1]);
  }

  /** The tokens that end at a node or below it. */
  tokensFrom(node: number): Int32Array {
    return this.tokens.subarray(this.first[node], this.first[this.end[node] ?? 0]);
  }

  #index(node: number): Int32Array {
    const children = new Int32Array(256);
    const end = this.end[node] ?? 0;
    for (let child = node + 1; child < end; child = this.end[child] ?? end) children[this.byte[child] ?? 0] = child;
    this.#wide.set(node, children);
    return children;
  }
}

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
