import { closeSync, openSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { StateType } from '../state/state.ts';
import { lookUp } from './embedding-table.ts';
import { damagedWeights, type PreparedSource, readManifest } from './manifest.ts';
import { Products, type Weights } from './products.ts';
import { keyOf, type Recipe, type TableRecipe } from './recipe.ts';

/** Prepared weights, as a decoder uses them. */
export interface OpenWeights extends Weights {
  /** The checkpoint's `config.json`. */
  readonly config: Record<string, unknown>;
  /** Where a session finds the graph's external data. */
  readonly folder: string;
  /** Differs between any two sets of weights that could give different logits. */
  readonly identity: string;
  /** How keys and values are kept: exactly where the weights are exact, and otherwise in half the memory. */
  readonly stateType: StateType;
  /** The tokens' rows of an embedding table, times `factor`. */
  lookUp(table: TableRecipe, tokens: readonly number[], factor: number): Float32Array;
  close(): void;
}

export async function openWeights(source: PreparedSource): Promise<OpenWeights> {
  const { config, weights: format, places, checksum } = await readManifest(source.manifest);
  // ONNX Runtime refuses a link that leads out of the model's folder.
  const path = await realpath(source.weights);
  const placeOf = (recipe: Recipe) => {
    const place = places[keyOf(recipe)];
    if (!place) throw damagedWeights(source.manifest, `${recipe.tensor} is missing`);
    return place;
  };
  const stored = { format, location: basename(path), offsetOf: (recipe: Recipe) => placeOf(recipe).offset };
  const descriptor = openSync(path, 'r');
  return {
    config,
    folder: dirname(path),
    identity: `${format}-${checksum}`,
    stateType: format === 'float32' ? 'float32' : 'float16',
    productsIn: (graph) => new Products(graph, stored),
    lookUp: (table, tokens, factor) => lookUp(descriptor, { ...placeOf(table), width: table.shape[1], factor }, tokens),
    close: () => closeSync(descriptor),
  };
}
