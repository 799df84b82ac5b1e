import type { Block, Described } from './block.ts';
import { type Convolution, convolver, tailShape } from './convolution.ts';

/** LFM2's mixer: a convolution over the last few tokens, with a gate before it and one after. */
export interface ShortConvolution extends Described<'short-convolution'> {
  convolution: Convolution;
}

export const shortConvolution: Block<ShortConvolution> = {
  states: ({ convolution }) => [{ kind: 'recurrent', shapes: [tailShape(convolution)], width: convolution.channels }],

  build({ convolution }, input, scope) {
    const {
      graph,
      products,
      device,
      states: [state = -1],
    } = scope;
    const { channels: size, bias } = convolution;
    const name = `${scope.name}.conv`;
    const part = graph.split(
      products.of(input, size)({ name: `${name}.in_proj`, outputs: 3 * size, bias }),
      size,
      size,
      size,
    );
    const convolve = convolver(scope, `${name}.conv`, convolution);
    const mixed = device.recur(scope, state, graph.node('Mul', [part(0), part(2)]), size, (tokens, [past]) => {
      const { output, tail } = convolve(tokens, past);
      return { output, tensors: [tail] };
    });
    return products.of(
      scope.narrow(graph.node('Mul', [part(1), mixed])),
      size,
    )({ name: `${name}.out_proj`, outputs: size, bias });
  },
};
