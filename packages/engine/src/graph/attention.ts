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

/** Each sequence attends to its own cache only. A lone one takes a branch that knows nothing of the others. */
export function attend(graph: GraphBuilder, shape: AttentionShape, all: Projections): Value {
  const taken = (seat: number) => graph.input(NAMES.taken(seat), 'bool');
  const together = () => {
    const split = (value: Value) =>
      graph.nodeWithOutputs('Split', [value, graph.input(NAMES.counts, 'int64')], SEATS, { axis: 1 });
    const [queries, keys, values] = [split(all.queries), split(all.keys), split(all.values)];
    const parts = Array.from({ length: SEATS }, (_, seat) => {
      const own = () =>
        attendSeat(graph, shape, seat, { queries: queries(seat), keys: keys(seat), values: values(seat) });
      return seat < 2 ? own() : graph.choose(taken(seat), own, () => graph.node('Identity', [queries(seat)]));
    });
    return graph.node('Concat', parts, { axis: 1 });
  };
  return graph.choose(taken(1), together, () => attendSeat(graph, shape, 0, all));
}

/**
 * The cache is only read, because the binding copies every output. So scores against it and against the new tokens are
 * computed apart, joined for one softmax, and split again. The queries that share a key head are stacked, and the cache
 * is never repeated for them.
 */
function attendSeat(graph: GraphBuilder, shape: AttentionShape, seat: number, own: Projections): Value {
  const { owner, heads, keyValueHeads, headSize } = shape;
  const swap = (value: Value) => graph.node('Transpose', [value], { perm: [1, 0, 2] });
  const byToken = (value: Value) => graph.reshape(value, -1, keyValueHeads, headSize);
  const alpha = { float: shape.scale };

  const queries = graph.reshape(swap(graph.reshape(own.queries, -1, heads, headSize)), keyValueHeads, -1, headSize);
  const older = graph.node(MATMUL, [queries, graph.input(NAMES.cachedKeys(seat, owner), 'float32')], { alpha });
  const newer = graph.node(MATMUL, [queries, byToken(own.keys)], { alpha, transB: 1, transBatchB: 1 });
  const scores = graph.reshape(graph.node('Concat', [older, newer], { axis: 2 }), heads, -1, 0);
  const masked = graph.node('Add', [scores, graph.input(NAMES.mask(seat, shape.window), 'float32')]);
  const weights = graph.reshape(graph.node('Softmax', [masked]), keyValueHeads, -1, 0);

  const part = graph.nodeWithOutputs('Split', [weights, graph.input(NAMES.spans(seat), 'int64')], 2, { axis: 2 });
  const mixed = graph.node('Add', [
    graph.node('MatMul', [part(0), graph.input(NAMES.cachedValues(seat, owner), 'float32')]),
    graph.node(MATMUL, [part(1), byToken(own.values)], { transBatchB: 1 }),
  ]);
  return graph.reshape(swap(graph.reshape(mixed, heads, -1, headSize)), 1, -1, heads * headSize);
}
