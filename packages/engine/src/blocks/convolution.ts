import type { Value } from '../graph/graph-builder.ts';
import type { Scope } from './block.ts';

/** A causal convolution of each channel by itself. */
export interface Convolution {
  channels: number;
  /** How many tokens a token sees, itself included. */
  kernel: number;
  bias: boolean;
  activation: 'silu' | 'none';
}

/** The shape of the last inputs, which a sequence keeps. */
export function tailShape({ channels, kernel }: Convolution): number[] {
  return [1, kernel - 1, channels];
}

/** Asks for the weights once, and returns what writes the convolution of some tokens that follow a tail. */
export function convolver(
  { graph, products }: Scope,
  name: string,
  { channels, kernel, bias, activation }: Convolution,
) {
  const weights = graph.reshape(products.vector(`${name}.weight`, channels * kernel), channels, 1, kernel);
  const biases = bias ? products.vector(`${name}.bias`, channels) : '';
  return (tokens: Value, tail = '') => {
    const inputs = [tokens, weights, biases, tail];
    const result = graph.nodeWithOutputs('com.microsoft.CausalConvWithState', inputs, 2, {
      activation,
      channels_last: 1,
    });
    return { output: result(0), tail: result(1) };
  };
}
