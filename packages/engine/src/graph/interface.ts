import type { Architecture, Rope } from '../architectures/architecture.ts';

/** How many sequences one run of the graph serves. Each has a seat, with inputs for its own cache. */
export const SEATS = 8;
/** From so many tokens on, a sequence's share of a run is long. Only the first seat can take a long one. */
export const LONG_TOKENS = 40;

/** The inputs and outputs of a built graph. The tokens of all seats stand one after another. */
export const NAMES = {
  /** `[1, tokens, hidden size]` */
  embeddings: 'embeddings',
  /** `[1, tokens, layers × size]` */
  layerEmbeddings: 'layer_embeddings',
  /** `[rows]`: the tokens whose logits are wanted. */
  rows: 'rows',
  /** `[seats]`: how many tokens each seat has. */
  counts: 'counts',
  /** Whether the first seat's share is long. */
  long: 'long',
  /** `[1]`: the positions of the first seat's first and last tokens, and one more than the last. */
  firstPosition: 'first_position',
  lastPosition: 'last_position',
  totalLength: 'total_length',
  /** Whether a seat after the first is taken. They are taken in order. */
  taken: (seat: number) => `taken.${seat}`,
  /** `[tokens, head size / 2]`, for each of {@link ropesOf}. */
  cosines: (rope: number) => `cosines.${rope}`,
  sines: (rope: number) => `sines.${rope}`,
  /** `[seat's tokens, capacity + seat's tokens]`, added to the scores of a share that is not long. */
  mask: (seat: number, window: number | undefined) => `mask.${seat}.${window ?? 'all'}`,
  /** The capacity, and the seat's tokens. */
  spans: (seat: number) => `spans.${seat}`,
  /** `[key and value heads, capacity, head size]` */
  cachedKeys: (seat: number, layer: number) => `keys.${seat}.${layer}`,
  /** `[key and value heads, head size, capacity]` */
  cachedValues: (seat: number, layer: number) => `values.${seat}.${layer}`,

  /** `[1, rows, vocabulary size]` */
  logits: 'logits',
  /** `[1, tokens, key and value heads × head size]` */
  newKeys: (layer: number) => `new_keys.${layer}`,
  newValues: (layer: number) => `new_values.${layer}`,
};

/** The distinct kinds of RoPE in a model. */
export function ropesOf({ layers }: Architecture): Rope[] {
  return [...new Map(layers.flatMap(({ rope }) => (rope ? [[String(rope.frequencies), rope]] : []))).values()];
}
