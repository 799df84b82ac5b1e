import type { Activation } from '../blocks/activations.ts';
import type { FeedForward, Mixer } from '../blocks/table.ts';

/** Rotary position embedding. It turns a head's first features, of which the first half pairs with the second. */
export interface Rope {
  /** Radians for each position, one for each pair. */
  frequencies: number[];
  /** Multiplies cosines and sines. */
  gain: number;
}

/** A mixer, through which a token learns of those before it, and then a block that treats each token alone. Either may be missing. */
export interface Layer<M = Mixer | undefined, F = FeedForward | undefined> {
  mixer: M;
  feedForward: F;
}

/** A decoder, described as a list of layers made of the blocks in `blocks/`. */
export interface Architecture<L = Layer> {
  vocabularySize: number;
  contextLength: number;
  hiddenSize: number;
  layers: L[];
  /** The output product uses the embeddings as its weights. */
  tiedEmbeddings: boolean;
  /** Of every RMS norm. `offset` is added to each stored weight. */
  norms: { epsilon: number; offset: number };
  /** `residual` multiplies what each block adds to the hidden state. */
  multipliers: { embedding: number; residual: number; logits: number };
  /** Logits are squeezed between minus this and this by a tanh. */
  logitCap?: number | undefined;
  /** A second embedding, of which each layer mixes in a part of this size. */
  layerEmbeddings?: { size: number; activation: Activation } | undefined;
  /** Each layer's output is multiplied by its `layer_scalar`. */
  layerScalars?: boolean;
}
