import type { Architecture } from '../architectures/architecture.ts';
import type { LayerScope, Scope } from '../blocks/block.ts';
import { LAYER_EMBEDDINGS, layerEmbeddings } from '../blocks/layer-embeddings.ts';
import { betweenNorms, norm } from '../blocks/norms.ts';
import { blockOf, type FeedForward, type Mixer } from '../blocks/table.ts';
import type { Device } from '../devices/device.ts';
import { DEVICES } from '../devices/table.ts';
import { layoutOf } from '../state/layout.ts';
import type { StateSpec, StateType } from '../state/state.ts';
import type { Weights } from '../weights/products.ts';
import type { TableRecipe } from '../weights/recipe.ts';
import { GraphBuilder, type Value } from './graph-builder.ts';
import { Ports, type Rows } from './ports.ts';

const EMBEDDINGS = 'embeddings';

/** The ONNX graph of an architecture. Besides its ports, it takes the rows of {@link tablesOf}. */
export interface DecoderGraph {
  graph: GraphBuilder;
  ports: Ports;
  /** The output of `[1, wanted rows, vocabulary size]`. */
  logits: Value;
  /** The output of what they are computed from, `[1, wanted rows, hidden size]`. */
  final: Value;
}

export function buildGraph(
  model: Architecture,
  weights: Weights,
  device: Device = DEVICES.cpu,
  stateType: StateType = 'float32',
): DecoderGraph {
  const graph = new GraphBuilder(device.lacks);
  const ports = new Ports(graph);
  const scope: Scope = { graph, ports, products: weights.productsIn(graph, ports), device, model };
  const specs = statesByLayer(model, stateType);
  const lastWithState = device.skipsQueries ? specs.findLastIndex((own) => own.length > 0) : Infinity;
  const select = (value: Value, rows: Rows) => (rows === 'all' ? value : wantedRows(scope, value));

  let hidden = graph.input(EMBEDDINGS, 'float32');
  const mixIn = model.layerEmbeddings && layerEmbeddings(scope, model.layerEmbeddings, hidden);
  for (const [index, { mixer, feedForward }] of model.layers.entries()) {
    const name = `layers.${index}`;
    const output = index < lastWithState ? 'all' : 'wanted';
    const at = (input: Rows, states: number[]): LayerScope => {
      const narrow = (value: Value) => (input === output ? value : select(value, output));
      return { ...scope, index, name, states, rows: { input, output }, narrow };
    };
    const states = (specs[index] ?? []).map((spec) => ports.state(spec));
    if (mixer) hidden = addBlock(at(index > lastWithState ? 'wanted' : 'all', states), mixer, hidden);
    if (feedForward) hidden = addBlock(at(output, []), feedForward, hidden);
    if (mixIn) hidden = mixIn(index, hidden, (value) => select(value, output));
    if (model.layerScalars) hidden = graph.node('Mul', [hidden, scope.products.vector(`${name}.layer_scalar`, 1)]);
  }

  const final = norm(scope, 'norm', device.skipsQueries ? hidden : wantedRows(scope, hidden), model.hiddenSize);
  const logits = logitsOf(scope, final);
  for (const output of [logits, final]) graph.expose(output, 'float32');
  return { graph, ports, logits, final };
}

/** What a sequence keeps for each layer. */
function statesByLayer({ layers }: Architecture, type: StateType): StateSpec[][] {
  return layers.map(({ mixer }) => (mixer && blockOf(mixer).states?.(mixer, type)) ?? []);
}

/** The memory that a sequence of this length takes. */
export function stateBytes(architecture: Architecture, type: StateType, length: number): number {
  return layoutOf(statesByLayer(architecture, type).flat()).cacheBytes(length);
}

/** The tables that are looked up outside the graph, each with the input that its rows go to and their multiplier. */
export function tablesOf(architecture: Architecture): { input: string; recipe: TableRecipe; factor: number }[] {
  const { vocabularySize, hiddenSize, layerEmbeddings: second, layers, multipliers } = architecture;
  const table = (input: string, name: string, width: number, factor: number) => {
    const recipe: TableRecipe = { kind: 'table', tensor: `${name}.weight`, shape: [vocabularySize, width] };
    return { input, recipe, factor };
  };
  const main = table(EMBEDDINGS, 'embed_tokens', hiddenSize, multipliers.embedding);
  return second
    ? [main, table(LAYER_EMBEDDINGS, 'embed_tokens_per_layer', second.size * layers.length, second.size ** 0.5)]
    : [main];
}

/** The matrix that gives the logits, as a table, and its multiplier. */
export function headOf(model: Architecture): { name: string; recipe: TableRecipe; factor: number } {
  const name = model.tiedEmbeddings ? 'embed_tokens' : 'lm_head';
  const recipe: TableRecipe = {
    kind: 'table',
    tensor: `${name}.weight`,
    shape: [model.vocabularySize, model.hiddenSize],
  };
  return { name, recipe, factor: model.multipliers.logits / (model.logitCap ?? 1) };
}

function addBlock(scope: LayerScope, description: Mixer | FeedForward, hidden: Value): Value {
  const build = (input: Value) => blockOf(description).build(description, input, scope);
  const output = betweenNorms(scope, description.norms, hidden, build);
  return scope.graph.node('Add', [scope.narrow(hidden), output]);
}

function wantedRows({ graph, ports }: Scope, value: Value): Value {
  const indexes = ports.integers('wanted', 'int32', (run) =>
    run
      .flatMap(({ tokens, rows }) => tokens.map((_, index) => index >= tokens.length - rows))
      .flatMap((wanted, index) => (wanted ? [index] : [])),
  );
  return graph.node('Gather', [value, indexes], { axis: 1 });
}

function logitsOf({ graph, products, model }: Scope, final: Value): Value {
  const { vocabularySize: outputs, hiddenSize, logitCap } = model;
  const { name, factor } = headOf(model);
  const logits = products.head(final, hiddenSize, { name, outputs, factor });
  return logitCap ? graph.node('Mul', [graph.node('Tanh', [logits]), graph.scalar(logitCap)]) : logits;
}
