import type { Value } from '../graph/graph-builder.ts';
import type { LayerScope } from './block.ts';
import { exactProduct } from './exact-product.ts';
import { norm } from './norms.ts';

/** How a token's experts are chosen and weighed. */
export interface Router {
  /** How many experts there are, and how many a token gets. */
  count: number;
  chosen: number;
  scores: 'softmax' | 'sigmoid';
  /** The chosen experts' scores are divided by their sum plus this. Without it, they are used as they are. */
  normalising: number | undefined;
  /** Multiplies every weight. */
  gain?: number;
  bias?: boolean;
  /** A learned number for each expert counts in the choice, but not in the weight. */
  correction?: boolean;
  /** As in Gemma 4, the input is normalised and scaled, and each expert's weight has a learned factor. */
  scaled?: boolean;
}

/** A router's answer, with a row for each token. */
export interface Routes {
  /** For each expert, the number by which it is chosen, and the weight that it has if it is. */
  ranks: Value;
  weights: Value;
  /** The indexes of the chosen. */
  chosen: Value;
}

export function route(own: Router, input: Value, scope: LayerScope): Routes {
  const { graph, products } = scope;
  const { count, normalising, gain = 1 } = own;
  const name = `${scope.name}.mlp.gate`;
  const vector = (suffix: string) => products.vector(`${name}.${suffix}`, count);
  const product = graph.reshape(
    exactProduct(scope, name, own.scaled ? scale(scope, name, input) : input, count),
    -1,
    count,
  );
  const logits = own.bias ? graph.node('Add', [product, vector('bias')]) : product;
  const scores = graph.node(own.scores === 'softmax' ? 'Softmax' : 'Sigmoid', [logits]);
  const ranks = own.correction ? graph.node('Add', [scores, vector('e_score_correction_bias')]) : logits;
  const chosen = graph.nodeWithOutputs('TopK', [ranks, graph.integers(own.chosen)], 2)(1);

  let weights = scores;
  if (normalising !== undefined) {
    const sum = graph.node('ReduceSum', [
      graph.node('GatherElements', [scores, chosen], { axis: 1 }),
      graph.integers(1),
    ]);
    weights = graph.node('Div', [scores, normalising ? graph.node('Add', [sum, graph.scalar(normalising)]) : sum]);
  }
  if (gain !== 1) weights = graph.node('Mul', [weights, graph.scalar(gain)]);
  if (own.scaled) weights = graph.node('Mul', [weights, vector('per_expert_scale')]);
  return { ranks, weights, chosen };
}

function scale(scope: LayerScope, name: string, input: Value): Value {
  const {
    graph,
    products,
    model: { hiddenSize },
  } = scope;
  const gains = products.vector(`${name}.scale`, hiddenSize, { factor: hiddenSize ** -0.5 });
  return graph.node('Mul', [norm(scope, undefined, input, hiddenSize), gains]);
}
