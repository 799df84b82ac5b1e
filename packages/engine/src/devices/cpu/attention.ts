/**
 * Attention on the CPU. The graph only reads a cache, which it widens to float32 a layer at a time; the new tokens'
 * keys and values are outputs, and are stored after the run. `docs/engine.md` has the measurements behind this.
 */
import type { Scope } from '../../blocks/block.ts';
import type { Value } from '../../graph/graph-builder.ts';
import { countOf, type Rows, type Run, type Seat } from '../../graph/ports.ts';
import type { Attend, KeysAndValues, QueryShape } from '../device.ts';
import { CacheInputs } from './cache-inputs.ts';

/** How many sequences one run of the graph serves. Each has a seat, with inputs for its own cache. */
export const SEATS = 8;
/** From so many tokens on, a sequence's share of a run is long. Only the first seat can take a long one. */
export const LONG_TOKENS = 40;

const MATMUL = 'com.microsoft.FusedMatMul';

interface Projections extends KeysAndValues {
  queries: Value;
}

interface Layer extends Scope, QueryShape {
  cache: CacheInputs;
}

export function remember(scope: Scope, states: readonly number[], fresh: KeysAndValues): Attend {
  const cache = new CacheInputs(scope, states);
  cache.append(fresh);
  return (queries, shape) => attend({ ...scope, ...shape, cache }, { queries, ...fresh });
}

/** A branch costs about as much as a few small nodes, so the commonest runs pass the fewest. */
function attend(layer: Layer, all: Projections): Value {
  const { graph, ports, rows } = layer;
  const single = ports.flag(`single.${rows}`, ([first, second]) => {
    return !second && first?.tokens.length === 1 && countOf(first, rows) === 1;
  });
  const shared = ports.flag('shared', (run) => run.length > 1);
  return graph.choose(
    single,
    () => attendShort(layer, 0, all, true),
    () =>
      graph.choose(
        shared,
        () => attendBySeat(layer, all),
        () => attendInSeat(layer, 0, all),
      ),
  );
}

function attendBySeat(layer: Layer, all: Projections): Value {
  const { graph, ports } = layer;
  const seats = Array.from({ length: SEATS }, (_, seat) => seat);
  const split = (value: Value, rows: Rows) => {
    const list = (run: Run) => seats.map((seat) => (run[seat] ? countOf(run[seat], rows) : 0));
    return graph.nodeWithOutputs('Split', [value, ports.integers(`counts.${rows}`, 'int64', list)], SEATS, { axis: 1 });
  };
  const [queries, keys, values] = [split(all.queries, layer.rows), split(all.keys, 'all'), split(all.values, 'all')];
  const parts = seats.map((seat) =>
    attendInSeat(layer, seat, { queries: queries(seat), keys: keys(seat), values: values(seat) }),
  );
  return graph.node('Concat', parts, { axis: 1 });
}

function attendInSeat(layer: Layer, seat: number, own: Projections): Value {
  const { graph, ports, rows } = layer;
  const short = () => attendShort(layer, seat, own);
  if (seat === 0 && rows === 'all') {
    const long = ports.flag('long', ([first]) => first !== undefined && isLong(first, rows));
    return graph.choose(long, () => attendLong(layer, own), short);
  }
  const asks = ports.flag(`asks.${seat}.${rows}`, (run) => run[seat] !== undefined && countOf(run[seat], rows) > 0);
  return graph.choose(asks, short, () => graph.node('Identity', [own.queries]));
}

/** The fused kernel needs a query for every token. */
function isLong(seat: Seat, rows: Rows): boolean {
  return rows === 'all' && seat.tokens.length >= LONG_TOKENS;
}

/**
 * For a few tokens the time goes to reading the cache, so the queries that share a key head are stacked, and it is read
 * once. Scores against it and against the new tokens are computed apart, joined for one softmax, and split again.
 */
function attendShort(layer: Layer, seat: number, own: Projections, single = false): Value {
  const { graph, cache, heads, rows } = layer;
  const { heads: groups, headSize } = cache.shape;
  const stackSize = (heads / groups) * headSize;
  // Between tokens first and groups first, which for a single token are the same.
  const swap = (value: Value, ...shape: number[]) =>
    single ? value : graph.node('Transpose', [graph.reshape(value, ...shape)], { perm: [1, 0, 2] });
  const byToken = (value: Value) => graph.reshape(value, -1, 1, groups, headSize);
  const scoring = { alpha: { float: layer.scale }, transB: 1 };

  const queries = graph.reshape(swap(own.queries, -1, groups, stackSize), 1, groups, -1, headSize);
  const older = graph.node(MATMUL, [queries, cache.keys(seat)], scoring);
  const newer = graph.node(MATMUL, [queries, byToken(own.keys)], { ...scoring, transBatchB: 1 });
  const mask = cache.mask(seat, heads / groups, rows, (share) => !isLong(share, rows));
  const weights = softmax(layer, seat, graph.node('Add', [graph.node('Concat', [older, newer], { axis: 3 }), mask]));

  const part = graph.nodeWithOutputs('Split', [weights, cache.spans(seat)], 2, { axis: 3 });
  const mixed = graph.node('Add', [
    graph.node(MATMUL, [part(0), cache.values(seat)]),
    graph.node(MATMUL, [part(1), byToken(own.values)], { transBatchB: 1 }),
  ]);
  return graph.reshape(swap(mixed, groups, -1, stackSize), 1, -1, heads * headSize);
}

/** A head's sink is one more score, whose weight is then dropped. */
function softmax({ graph, ports, cache, sinks, rows }: Layer, seat: number, scores: Value): Value {
  if (!sinks) return graph.node('Softmax', [scores]);
  const repeats = ports.integers(
    `repeats.${seat}.${rows}`,
    'int64',
    ({ [seat]: share }) => share && [1, 1, countOf(share, rows), 1],
  );
  const column = graph.node('Tile', [graph.reshape(sinks, 1, cache.shape.heads, -1, 1), repeats]);
  const weights = graph.node('Softmax', [graph.node('Concat', [scores, column], { axis: 3 })]);
  return graph.node('Slice', [weights, graph.integers(0), graph.integers(-1), graph.integers(3)]);
}

/** For many tokens the time goes to the scores, and the runtime's fused kernel is worth its copy of the cache. */
function attendLong({ graph, cache, heads, scale, sinks }: Layer, own: Projections): Value {
  const inputs = [own.queries, own.keys, own.values, ...cache.past(), ...(sinks ? ['', '', '', '', sinks] : [])];
  return graph.nodeWithOutputs('com.microsoft.GroupQueryAttention', inputs, 3, {
    num_heads: heads,
    kv_num_heads: cache.shape.heads,
    scale: { float: scale },
    local_window_size: cache.window ?? -1,
  })(0);
}
