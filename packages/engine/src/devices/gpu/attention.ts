/** Attention on the GPU: one fused operator, which writes a run's keys and values into the cache where it lies. */
import type { Scope } from '../../blocks/block.ts';
import type { Value } from '../../graph/graph-builder.ts';
import type { Run, Seat } from '../../graph/ports.ts';
import type { TokenState } from '../../state/token-state.ts';
import type { Attend, KeysAndValues, QueryShape } from '../device.ts';
import type { GpuStore } from './gpu-store.ts';

const stateOf = ([seat]: Run, index: number) => seat?.states[index] as TokenState;
const newTokens = ([seat]: Run) => (seat as Seat).tokens.length;
/** How many tokens a cache holds once a run's are in it. */
const totalOf = (run: Run, index: number) => (run[0] as Seat).position - stateOf(run, index).first + newTokens(run);

export function remember({ graph, ports }: Scope, states: readonly number[], fresh: KeysAndValues): Attend {
  const [first = -1] = states;
  const spec = ports.states[first];
  if (!spec || spec.kind === 'recurrent') throw new Error('attention needs a state for its keys');
  const window = spec.kind === 'window' ? spec.window : -1;
  const narrow = (value: Value) => (spec.type === 'float32' ? value : graph.cast(value, spec.type));
  const lengths = [
    ports.integers(`last.${window}`, 'int32', (run) => [totalOf(run, first) - 1]),
    ports.integers(`total.${window}`, 'int32', (run) => [totalOf(run, first)]),
  ];

  function fused(
    queries: Value,
    { heads, scale, sinks }: QueryShape,
    tokens: Value[],
    cache: Value[],
    outputs: number,
  ) {
    const inputs = [
      narrow(queries),
      ...tokens,
      ...cache,
      ...lengths,
      ...(sinks ? ['', '', '', '', narrow(sinks)] : []),
    ];
    return graph.nodeWithOutputs('com.microsoft.GroupQueryAttention', inputs, outputs, {
      num_heads: heads,
      kv_num_heads: keyHeads,
      scale: { float: scale },
      local_window_size: window,
    });
  }
  const keyHeads = spec.heads;
  const tokens = [narrow(fresh.keys), narrow(fresh.values)];
  let written: Value[] | undefined;

  return (queries, shape) => {
    const cache = written ?? states.map((index) => `state.${index}`);
    const result = fused(queries, shape, tokens, cache, 3);
    // A layer that borrows another's keys and values writes them again, into a copy that is dropped.
    written ??= states.map((index, part) => {
      const output = result(part + 1);
      ports.input(`state.${index}`, spec.type, (run) => {
        return { claim: () => (stateOf(run, index).store as GpuStore).claim(totalOf(run, index)), output };
      });
      ports.output(output, spec.type, (_, run) => stateOf(run, index).advance(newTokens(run)));
      return output;
    });
    return spec.type === 'float32' ? result(0) : graph.cast(result(0), 'float32');
  };
}
