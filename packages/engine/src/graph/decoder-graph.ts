import type { Architecture, BlockNorms, Layer, Rope } from '../architectures/architecture.ts';
import type { Multiply, Products, Weights } from '../weights/products.ts';
import type { TableRecipe } from '../weights/recipe.ts';
import { attend, type KeysAndValues } from './attention.ts';
import { GraphBuilder, type Value } from './graph-builder.ts';
import { NAMES, ropesOf } from './interface.ts';

/** The ONNX model of an architecture. `interface.ts` lists its inputs and outputs. */
export function buildGraph(architecture: Architecture, weights: Weights): Uint8Array {
  return new DecoderGraph(architecture, weights).build().encode();
}

/** The tables that are looked up outside the graph, each with the input that its rows go to and their multiplier. */
export function tablesOf(architecture: Architecture): { input: string; recipe: TableRecipe; factor: number }[] {
  const { vocabularySize, hiddenSize, layerEmbeddingSize: size, layers, multipliers } = architecture;
  const table = (input: string, name: string, width: number, factor: number) => {
    const recipe: TableRecipe = { kind: 'table', tensor: `${name}.weight`, shape: [vocabularySize, width] };
    return { input, recipe, factor };
  };
  const main = table(NAMES.embeddings, 'embed_tokens', hiddenSize, multipliers.embedding);
  return size
    ? [main, table(NAMES.layerEmbeddings, 'embed_tokens_per_layer', size * layers.length, size ** 0.5)]
    : [main];
}

class DecoderGraph {
  readonly #graph = new GraphBuilder();
  readonly #model: Architecture;
  readonly #products: Products;
  readonly #keysAndValues = new Map<number, KeysAndValues>();

  constructor(model: Architecture, weights: Weights) {
    this.#model = model;
    this.#products = weights.productsIn(this.#graph);
  }

  build(): GraphBuilder {
    const graph = this.#graph;
    const { layers, norms, layerScalars } = this.#model;
    let hidden = graph.input(NAMES.embeddings, 'float32');
    const layerEmbeddings = this.#layerEmbeddings(hidden);

    for (const [index, layer] of layers.entries()) {
      const name = `layers.${index}`;
      // Once the last layer has its keys and values, only the rows whose logits are wanted matter.
      const wanted = (value: Value) =>
        index === layers.length - 1
          ? graph.node('Gather', [value, graph.input(NAMES.rows, 'int32')], { axis: 1 })
          : value;

      const attended = wanted(this.#attention(index, layer, this.#enter(name, norms.attention, hidden)));
      hidden = this.#leave(name, norms.attention, wanted(hidden), this.#attentionOutput(name, layer, attended));
      hidden = this.#leave(name, norms.mlp, hidden, this.#mlp(name, layer, this.#enter(name, norms.mlp, hidden)));
      if (layerEmbeddings) hidden = this.#mixIn(name, hidden, wanted(layerEmbeddings(index)));
      if (layerScalars) hidden = graph.node('Mul', [hidden, this.#products.vector(`${name}.layer_scalar`, 1)]);
    }

    graph.output(NAMES.logits, this.#logits(hidden));
    return graph;
  }

  #enter(layer: string, { before }: BlockNorms, hidden: Value): Multiply {
    const { hiddenSize } = this.#model;
    return this.#products.of(before ? this.#norm(`${layer}.${before}`, hidden, hiddenSize) : hidden, hiddenSize);
  }

  #leave(layer: string, { after }: BlockNorms, hidden: Value, output: Value): Value {
    const added = after ? this.#norm(`${layer}.${after}`, output, this.#model.hiddenSize) : output;
    return this.#graph.node('Add', [hidden, added]);
  }

  #attention(index: number, layer: Layer, multiply: Multiply): Value {
    const graph = this.#graph;
    const { heads, norms, biases, multipliers } = this.#model;
    const { headSize, keyValueHeads, rope, borrowsFrom: owner = index } = layer;
    const name = `layers.${index}.self_attn`;
    const project = (letter: string, count: number) =>
      multiply({ name: `${name}.${letter}_proj`, outputs: count * headSize, bias: biases.queryKeyValue });
    const eachHead = (value: Value, count: number, normalise: (value: Value) => Value) =>
      graph.reshape(normalise(graph.reshape(value, -1, headSize)), 1, -1, count * headSize);
    const place = (letter: string, value: Value, count: number) => {
      const normalise = (rows: Value) => this.#norm(`${name}.${letter}_norm`, rows, headSize);
      return this.#rotate(norms.heads === 'none' ? value : eachHead(value, count, normalise), rope);
    };
    const ownKeysAndValues = (): KeysAndValues => {
      const projected = project('k', keyValueHeads);
      const keys = place('k', projected, keyValueHeads);
      let values = layer.valuesFromKeys ? projected : project('v', keyValueHeads);
      if (norms.heads === 'queries-keys-values') {
        const ones = graph.constant('float32', [headSize], new Float32Array(headSize).fill(1));
        values = eachHead(values, keyValueHeads, (rows) => this.#rms(rows, ones));
      }
      graph.output(NAMES.newKeys(index), keys);
      graph.output(NAMES.newValues(index), values);
      return { keys, values };
    };

    const queries = place('q', project('q', heads), heads);
    const fresh = this.#keysAndValues.get(owner) ?? ownKeysAndValues();
    this.#keysAndValues.set(owner, fresh);
    const scale = multipliers.attention ?? headSize ** -0.5;
    return attend(graph, { owner, heads, keyValueHeads, headSize, window: layer.window, scale }, { queries, ...fresh });
  }

  #rotate(value: Value, rope: Rope | undefined): Value {
    if (!rope) return value;
    const graph = this.#graph;
    const kind = ropesOf(this.#model).findIndex((other) => String(other.frequencies) === String(rope.frequencies));
    // The tables have a row for each token of the pass, so positions count from 0.
    const tables = [NAMES.cosines(kind), NAMES.sines(kind)].map((name) => graph.input(name, 'float32'));
    return graph.node('com.microsoft.RotaryEmbedding', [value, graph.integers(0), ...tables]);
  }

  #attentionOutput(name: string, layer: Layer, attended: Value): Value {
    const { heads, hiddenSize: outputs, biases, multipliers } = this.#model;
    const multiply = this.#products.of(attended, heads * layer.headSize);
    return multiply({
      name: `${name}.self_attn.o_proj`,
      outputs,
      bias: biases.attentionOutput,
      factor: multipliers.residual,
    });
  }

  #mlp(name: string, { mlpSize: count }: Layer, multiply: Multiply): Value {
    const { hiddenSize, fusedMlp, biases, multipliers } = this.#model;
    const widen = (own: string, first: number) =>
      fusedMlp
        ? multiply({ name: `${name}.shared_mlp.input_linear`, outputs: 2 * count, part: { first, count } })
        : multiply({ name: `${name}.mlp.${own}`, outputs: count, bias: biases.mlp });
    const gated = this.#graph.node('Mul', [this.#activate(widen('gate_proj', 0)), widen('up_proj', count)]);
    const down = fusedMlp ? `${name}.shared_mlp.output_linear` : `${name}.mlp.down_proj`;
    return this.#products.of(
      gated,
      count,
    )({ name: down, outputs: hiddenSize, bias: biases.mlp, factor: multipliers.residual });
  }

  /** Each layer's own embedding: a second table's row, averaged with a projection of the first. */
  #layerEmbeddings(embeddings: Value): ((index: number) => Value) | undefined {
    const graph = this.#graph;
    const { layerEmbeddingSize: size, hiddenSize, layers } = this.#model;
    if (!size) return undefined;
    const outputs = size * layers.length;
    const linear = { name: 'per_layer_model_projection', outputs, factor: hiddenSize ** -0.5 };
    const projected = graph.reshape(this.#products.of(embeddings, hiddenSize)(linear), -1, size);
    const normalised = graph.reshape(this.#norm('per_layer_projection_norm', projected, size), 1, -1, outputs);
    const sum = graph.node('Add', [normalised, graph.input(NAMES.layerEmbeddings, 'float32')]);
    const mean = graph.node('Mul', [sum, graph.scalar(Math.SQRT1_2)]);
    return graph.nodeWithOutputs('Split', [mean], layers.length, { axis: 2, num_outputs: layers.length });
  }

  #mixIn(name: string, hidden: Value, embedding: Value): Value {
    const { hiddenSize, layerEmbeddingSize: size = 0 } = this.#model;
    const gate = this.#products.of(hidden, hiddenSize)({ name: `${name}.per_layer_input_gate`, outputs: size });
    const gated = this.#graph.node('Mul', [this.#activate(gate), embedding]);
    const output = this.#products.of(gated, size)({ name: `${name}.per_layer_projection`, outputs: hiddenSize });
    return this.#leave(name, { after: 'post_per_layer_input_norm' }, hidden, output);
  }

  #logits(hidden: Value): Value {
    const graph = this.#graph;
    const { vocabularySize: outputs, hiddenSize, tiedEmbeddings, multipliers, logitCap } = this.#model;
    const head = {
      name: tiedEmbeddings ? 'embed_tokens' : 'lm_head',
      outputs,
      factor: multipliers.logits / (logitCap ?? 1),
    };
    const logits = this.#products.head(this.#norm('norm', hidden, hiddenSize), hiddenSize, head);
    return logitCap ? graph.node('Mul', [graph.node('Tanh', [logits]), graph.scalar(logitCap)]) : logits;
  }

  #activate(value: Value): Value {
    return this.#model.activation === 'silu'
      ? this.#graph.node('com.microsoft.QuickGelu', [value], { alpha: { float: 1 } })
      : this.#graph.node('com.microsoft.FastGelu', [value]);
  }

  #norm(name: string, value: Value, width: number): Value {
    return this.#rms(value, this.#products.vector(`${name}.weight`, width, { shift: this.#model.norms.offset }));
  }

  #rms(value: Value, weights: Value): Value {
    const epsilon = { float: this.#model.norms.epsilon };
    return this.#graph.node('SimplifiedLayerNormalization', [value, weights], { epsilon });
  }
}
