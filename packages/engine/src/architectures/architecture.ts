/** Rotary position embedding. The first half of a head pairs with the second. */
export interface Rope {
  /** Radians for each position, one for each pair. */
  frequencies: number[];
  /** Multiplies cosines and sines. */
  gain: number;
}

/** What may differ from one layer to the next. */
export interface Layer {
  keyValueHeads: number;
  headSize: number;
  mlpSize: number;
  /** A layer without it has no notion of position. */
  rope: Rope | undefined;
  /** How many tokens a token sees, itself included. Without it, all that came before. */
  window: number | undefined;
  /** An earlier layer whose keys and values this one attends to, having none of its own. */
  borrowsFrom?: number | undefined;
  /** There is no value projection: the keys' one serves for both. */
  valuesFromKeys?: boolean;
}

/** The RMS norms around a block, by their names in a layer. */
export interface BlockNorms {
  before?: string;
  after?: string;
}

/** A dense decoder, described as choices among the blocks that the graph builder has. */
export interface Architecture {
  vocabularySize: number;
  contextLength: number;
  hiddenSize: number;
  heads: number;
  layers: Layer[];
  /** The output product uses the embeddings as its weights. */
  tiedEmbeddings: boolean;
  activation: 'silu' | 'gelu-tanh';
  norms: {
    epsilon: number;
    /** Added to every stored norm weight. */
    offset: number;
    attention: BlockNorms;
    mlp: BlockNorms;
    /** What is normalised head by head, before RoPE. The values' norm has no weights. */
    heads: 'none' | 'queries-keys' | 'queries-keys-values';
  };
  biases: { queryKeyValue: boolean; attentionOutput: boolean; mlp: boolean };
  /** Without `attention`, scores are divided by the root of the head size. */
  multipliers: { embedding: number; attention?: number; residual: number; logits: number };
  /** Gate and up are the halves of `shared_mlp.input_linear`. */
  fusedMlp?: boolean;
  /** Logits are squeezed between minus this and this by a tanh. */
  logitCap?: number | undefined;
  /** The width of a second embedding that each layer mixes in. */
  layerEmbeddingSize?: number | undefined;
  /** Each layer's output is multiplied by its `layer_scalar`. */
  layerScalars?: boolean;
}
