/** Recurrent state in this process's memory. A sequence's tensors are inputs of the graph, and their successors are outputs. */
import type { Scope } from '../blocks/block.ts';
import type { Value } from '../graph/graph-builder.ts';
import type { Run, Seat } from '../graph/ports.ts';
import type { RecurrentSpec, RecurrentState } from '../state/recurrent.ts';
import type { Fold } from './device.ts';

interface Layer extends Scope {
  state: number;
  spec: RecurrentSpec;
  outputs: number;
  fold: Fold;
}

export function recur(scope: Scope, state: number, tokens: Value, outputs: number, fold: Fold): Value {
  const { graph, ports } = scope;
  const spec = ports.states[state];
  if (spec?.kind !== 'recurrent') throw new Error('a recurrence needs a state');
  const layer = { ...scope, state, spec, outputs, fold };
  // Every recurrent state of a sequence has as many tokens waiting, so all layers share what depends on that.
  const plain = ports.flag('plain', ([first, second]) => {
    return first !== undefined && !second && !first.revocable && stateOf(first, state).waitingCount === 0;
  });
  const foldAll = () => {
    const { output, tensors } = fold(tokens, tensorsOf(layer, 0));
    return [output, ...tensors, nothing(layer, 1, 0, spec.width)];
  };
  const result = graph.chooseSeveral(plain, spec.shapes.length + 2, foldAll, () => foldBySeat(layer, tokens));
  keep(
    layer,
    spec.shapes.map((_, index) => result(index + 1)),
    result(spec.shapes.length + 1),
  );
  return result(0);
}

/** Gives the output, each tensor, and the tokens that are left waiting, of one seat after another. */
function foldBySeat(layer: Layer, tokens: Value): Value[] {
  const { graph, ports, spec, outputs } = layer;
  const { seats: count } = layer.device.limits;
  if (count === 1) return foldInSeat(layer, 0, tokens);
  const seats = Array.from({ length: count }, (_, seat) => seat);
  const counts = ports.integers('counts.all', 'int64', (run) => seats.map((seat) => run[seat]?.tokens.length ?? 0));
  const own = graph.nodeWithOutputs('Split', [tokens, counts], count, { axis: 1 });
  const empty = [[1, 0, outputs], ...spec.shapes.map((shape) => [0, ...shape.slice(1)]), [1, 0, spec.width]];
  const results = seats.map((seat) =>
    graph.chooseSeveral(
      ports.flag(`asks.${seat}.all`, (run) => run[seat] !== undefined),
      empty.length,
      () => foldInSeat(layer, seat, own(seat)),
      () => empty.map((shape) => nothing(layer, ...shape)),
    ),
  );
  return empty.map((shape, index) =>
    graph.node(
      'Concat',
      results.map((result) => result(index)),
      { axis: shape.indexOf(0) },
    ),
  );
}

/** The tokens that may be taken back go into a copy of the tensors, which is dropped. */
function foldInSeat(layer: Layer, seat: number, fresh: Value): Value[] {
  const { graph, ports, state, fold } = layer;
  const ofShare =
    <T>(read: (own: RecurrentState, share: Seat) => T) =>
    ({ [seat]: share }: Run) =>
      share && read(stateOf(share, state), share);
  const waiting = ports.input(
    `waiting.${seat}.${state}`,
    'float32',
    ofShare((own) => own.waiting),
  );
  const plan = ports.integers(
    `plan.${seat}`,
    'int64',
    ofShare((own, share) => own.plan(share.tokens.length, share.revocable ?? 0)),
  );
  const spans = ports.integers(
    `waiting_spans.${seat}`,
    'int64',
    ofShare((own, share) => [own.waitingCount, share.tokens.length]),
  );

  const part = graph.nodeWithOutputs('Split', [graph.node('Concat', [waiting, fresh], { axis: 1 }), plan], 2, {
    axis: 1,
  });
  // On the GPU, a fold of no tokens ends the process.
  const foldPart = (index: 0 | 1, tensors: Value[]) => {
    const any = ports.flag(`folds.${seat}.${index}`, ({ [seat]: share }) => {
      return share !== undefined && stateOf(share, state).plan(share.tokens.length, share.revocable ?? 0)[index] > 0;
    });
    const result = graph.chooseSeveral(
      any,
      tensors.length + 1,
      () => {
        const folded = fold(part(index), tensors);
        return [folded.output, ...folded.tensors];
      },
      () => [nothing(layer, 1, 0, layer.outputs), ...tensors.map((tensor) => graph.node('Identity', [tensor]))],
    );
    return { output: result(0), tensors: tensors.map((_, at) => result(at + 1)) };
  };
  const settled = foldPart(0, tensorsOf(layer, seat));
  const all = graph.node('Concat', [settled.output, foldPart(1, settled.tensors).output], { axis: 1 });
  return [graph.nodeWithOutputs('Split', [all, spans], 2, { axis: 1 })(1), ...settled.tensors, part(1)];
}

function tensorsOf({ ports, spec, state }: Layer, seat: number): Value[] {
  return spec.shapes.map((_, index) =>
    ports.input(
      `state.${seat}.${state}.${index}`,
      'float32',
      ({ [seat]: share }) => share && stateOf(share, state).tensor(index),
    ),
  );
}

/** Hands each seat its part of the results. Outputs are taken in the order in which they were declared. */
function keep({ ports, spec, state }: Layer, tensors: Value[], waiting: Value): void {
  let taken: Float32Array[] = [];
  for (const tensor of tensors) ports.output(tensor, 'float32', (bytes) => taken.push(floatsIn(bytes)));
  ports.output(waiting, 'float32', (bytes, run) => {
    let rest = floatsIn(bytes);
    for (const [seat, share] of run.entries()) {
      const own = stateOf(share, state);
      const [folded, left] = own.plan(share.tokens.length, share.revocable ?? 0);
      // A view would keep the other seats' parts in memory.
      const parts = taken.map((all) => {
        const size = all.length / run.length;
        return run.length === 1 ? all : all.slice(seat * size, (seat + 1) * size);
      });
      own.advance(folded, parts, rest.slice(0, left * spec.width));
      rest = rest.subarray(left * spec.width);
    }
    taken = [];
  });
}

function nothing({ graph }: Scope, ...shape: number[]): Value {
  return graph.node('Identity', [graph.constant('float32', shape, new Float32Array(0))]);
}

function floatsIn({ buffer, byteOffset, length }: Uint8Array): Float32Array {
  return new Float32Array(buffer, byteOffset, length / Float32Array.BYTES_PER_ELEMENT);
}

function stateOf(share: Seat, index: number): RecurrentState {
  return share.states[index] as RecurrentState;
}
