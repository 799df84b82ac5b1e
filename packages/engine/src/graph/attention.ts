import type { GraphBuilder, Value } from './graph-builder.ts';
import { NAMES, SEATS } from './interface.ts';

const MATMUL = 'com.microsoft.FusedMatMul';

/** Of the tokens in the pass, as `[1, tokens, heads × head size]`. */
export interface KeysAndValues {
  keys: Value;
  values: Value;
}

interface Projections extends KeysAndValues {
  queries: Value;
}

interface AttentionShape {
  /** The layer whose cache is read. */
  owner: number;
  heads: number;
  keyValueHeads: number;
  headSize: number;
  window: number | undefined;
  scale: number;
}

/** Each sequence attends to its own cache only. A lone one takes a branch that knows nothing of seats. */
export function attend(graph: GraphBuilder, shape: AttentionShape, all: Projections): Value {
  const flag = (name: string) => graph.input(name, 'bool');
  const first = (own: Projections) =>
    graph.choose(
      flag(NAMES.long),
      () => attendLong(graph, shape, own),
      () => attendShort(graph, shape, 0, own),
    );
  const bySeat = () => {
    const split = (value: Value) =>
      graph.nodeWithOutputs('Split', [value, graph.input(NAMES.counts, 'int64')], SEATS, { axis: 1 });
    const [queries, keys, values] = [split(all.queries), split(all.keys), split(all.values)];
    const parts = Array.from({ length: SEATS }, (_, seat) => {
      const own = { queries: queries(seat), keys: keys(seat), values: values(seat) };
      const short = () => attendShort(graph, shape, seat, own);
      return seat === 0
        ? first(own)
        : graph.choose(flag(NAMES.taken(seat)), short, () => graph.node('Identity', [own.queries]));
    });
    return graph.node('Concat', parts, { axis: 1 });
  };
  return graph.choose(flag(NAMES.taken(1)), bySeat, () => first(all));
}

/**
 * For a few tokens the time goes to reading the cache, so it is never copied. Scores against it and against the new
 * tokens are computed apart, joined for one softmax, and split again. It is the left side of both its products, since
 * the runtime repacks the right side, and the queries that share a key head are stacked, so that it is read once.
 */
function attendShort(graph: GraphBuilder, shape: AttentionShape, seat: number, own: Projections): Value {
  const { owner, heads, keyValueHeads, headSize } = shape;
  const swap = (value: Value) => graph.node('Transpose', [value], { perm: [1, 0, 2] });
  const flip = (value: Value) => graph.node('Transpose', [value], { perm: [0, 2, 1] });
  const byToken = (value: Value) => graph.reshape(value, -1, keyValueHeads, headSize);
  const scoring = { alpha: { float: shape.scale }, transB: 1 };

  const queries = graph.reshape(swap(graph.reshape(own.queries, -1, heads, headSize)), keyValueHeads, -1, headSize);
  const older = flip(graph.node(MATMUL, [graph.input(NAMES.cachedKeys(seat, owner), 'float32'), queries], scoring));
  const newer = graph.node(MATMUL, [queries, byToken(own.keys)], { ...scoring, transBatchB: 1 });
  const scores = graph.reshape(graph.node('Concat', [older, newer], { axis: 2 }), heads, -1, 0);
  const masked = graph.node('Add', [scores, graph.input(NAMES.mask(seat, shape.window), 'float32')]);
  const weights = graph.reshape(graph.node('Softmax', [masked]), keyValueHeads, -1, 0);

  const part = graph.nodeWithOutputs('Split', [weights, graph.input(NAMES.spans(seat), 'int64')], 2, { axis: 2 });
  const mixed = graph.node('Add', [
    flip(graph.node(MATMUL, [graph.input(NAMES.cachedValues(seat, owner), 'float32'), part(0)], { transB: 1 })),
    graph.node(MATMUL, [part(1), byToken(own.values)], { transBatchB: 1 }),
  ]);
  return graph.reshape(swap(graph.reshape(mixed, heads, -1, headSize)), 1, -1, heads * headSize);
}

/** For many tokens the time goes to the scores, and the runtime's fused kernel is worth its copy of the cache. */
function attendLong(graph: GraphBuilder, shape: AttentionShape, own: Projections): Value {
  const { owner, heads, keyValueHeads, window, scale } = shape;
  // The kernel wants a batch, and a cache with no room to spare.
  const past = (name: string, axis: number) => {
    const range = [graph.integers(0), graph.input(NAMES.firstPosition, 'int64'), graph.integers(axis)];
    return graph.node('Unsqueeze', [graph.node('Slice', [graph.input(name, 'float32'), ...range]), graph.integers(0)]);
  };
  const inputs = [
    own.queries,
    own.keys,
    own.values,
    past(NAMES.cachedKeys(0, owner), 1),
    graph.node('Transpose', [past(NAMES.cachedValues(0, owner), 2)], { perm: [0, 1, 3, 2] }),
    graph.input(NAMES.lastPosition, 'int32'),
    graph.input(NAMES.totalLength, 'int32'),
  ];
  return graph.nodeWithOutputs('com.microsoft.GroupQueryAttention', inputs, 3, {
    num_heads: heads,
    kv_num_heads: keyValueHeads,
    scale: { float: scale },
    local_window_size: window ?? -1,
  })(0);
}
