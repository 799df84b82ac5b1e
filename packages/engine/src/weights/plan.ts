import type { Architecture } from '../architectures/architecture.ts';
import { buildGraph, headOf, tablesOf } from '../graph/decoder-graph.ts';
import { FORMATS, PACKINGS, type PackingName, type WeightFormat } from './formats/table.ts';
import { Products, type WeightSource } from './products.ts';
import { keyOf, type MatrixRecipe, type Recipe, sizeOf } from './recipe.ts';

/** What the prepared file of a model holds. */
export interface Plan {
  recipes: Recipe[];
  packingOf(recipe: MatrixRecipe): PackingName;
}

/** Every weight that an architecture could need, found by building its graph. */
export function recipesOf(architecture: Architecture): Recipe[] {
  const recipes: Recipe[] = tablesOf(architecture).map(({ recipe }) => recipe);
  const source: WeightSource = {
    location: '',
    balances: () => true,
    offsetOf: (recipe) => recipes.push(recipe),
    packingOf: () => PACKINGS.int8,
  };
  buildGraph(architecture, { productsIn: (graph) => new Products(graph, source) });
  return recipes;
}

/** `typeOf` gives the type of a checkpoint's tensor, where it is known. */
export function planOf(
  architecture: Architecture,
  weights: WeightFormat,
  typeOf: (tensor: string) => string | undefined,
): Plan {
  const { packings, exact } = FORMATS[weights];
  const wanted = [...recipesOf(architecture), ...(exact ? [] : [headOf(architecture).recipe])];
  const all = [...new Map(wanted.map((recipe) => [keyOf(recipe), recipe])).values()];
  const matrices = all.filter((recipe) => recipe.kind === 'matrix');
  const names = packings(matrices, ({ tensor }) => typeOf(tensor));
  const chosen = new Map(matrices.map((matrix, index) => [keyOf(matrix), names[index]]));
  const packingOf = (recipe: MatrixRecipe) => chosen.get(keyOf(recipe)) as PackingName;

  const recipes = all.flatMap((recipe): Recipe[] => {
    if (recipe.kind !== 'balance') return [recipe];
    const readers = recipe.readers.filter((reader) => PACKINGS[packingOf(reader)].rotated);
    return readers.length > 0 ? [{ ...recipe, readers }] : [];
  });
  return { recipes, packingOf };
}

/** The memory that the matrices take once they are loaded. Tables stay on disk, and the rest is small. */
export function loadedBytes({ recipes, packingOf }: Plan): number {
  const matrices = recipes.filter((recipe) => recipe.kind === 'matrix');
  return matrices.reduce((sum, matrix) => sum + (sizeOf(matrix) * PACKINGS[packingOf(matrix)].bits) / 8, 0);
}
