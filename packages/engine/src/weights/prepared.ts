import { closeSync, openSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Value } from '../graph/graph-builder.ts';
import type { Ports } from '../graph/ports.ts';
import type { StateType } from '../state/state.ts';
import { lookUp } from './embedding-table.ts';
import { FORMATS, PACKINGS, type PackingName } from './formats/table.ts';
import { damagedWeights, type Manifest, type PreparedSource, readManifest } from './manifest.ts';
import { Products, type WeightSource, type Weights } from './products.ts';
import { type BalanceRecipe, keyOf, type Recipe, type TableRecipe } from './recipe.ts';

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
  /** Whether logits are rough, and this table has the rows to make them exact. */
  sharpens(table: TableRecipe): boolean;
  /** The tokens' rows of an embedding table, times `factor`. */
  lookUp(table: TableRecipe, tokens: readonly number[], factor: number): Float32Array;
  close(): void;
}

/** Sees each input that is balanced, while a graph is built. An expert's is in a branch, and stays unseen. */
export type Observer = (recipe: BalanceRecipe, input: Value, ports: Ports) => void;

export async function openWeights(source: PreparedSource): Promise<OpenWeights> {
  return weightsIn(source.weights, await readManifest(source.manifest));
}

export async function weightsIn(
  file: string,
  { config, weights: format, places, checksum }: Pick<Manifest, 'config' | 'weights' | 'places'> & Partial<Manifest>,
  observe?: Observer,
): Promise<OpenWeights> {
  // ONNX Runtime refuses a link that leads out of the model's folder.
  const path = await realpath(file);
  const has = (recipe: Recipe) => Object.hasOwn(places, keyOf(recipe));
  const placeOf = (recipe: Recipe) => {
    const place = places[keyOf(recipe)];
    if (!place) throw damagedWeights(file, `${recipe.tensor} is missing`);
    return place;
  };
  const sourceFor = (ports: Ports): WeightSource => ({
    location: basename(path),
    balances(recipe, input) {
      if (has(recipe) && !ports.graph.inBranch) observe?.(recipe, input, ports);
      return has(recipe);
    },
    offsetOf: (recipe) => placeOf(recipe).offset,
    packingOf: (recipe) => PACKINGS[(placeOf(recipe).packing ?? format) as PackingName],
  });
  const descriptor = openSync(path, 'r');
  return {
    config,
    folder: dirname(path),
    identity: JSON.stringify([checksum, config]),
    stateType: FORMATS[format].stateType,
    productsIn: (graph, ports) => new Products(graph, sourceFor(ports)),
    sharpens: (table) => !FORMATS[format].exact && has(table),
    lookUp: (table, tokens, factor) => lookUp(descriptor, { ...placeOf(table), width: table.shape[1], factor }, tokens),
    close: () => closeSync(descriptor),
  };
}
