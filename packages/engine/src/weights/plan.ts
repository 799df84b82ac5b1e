import type { Architecture } from '../architectures/architecture.ts';
import { buildGraph, tablesOf } from '../graph/decoder-graph.ts';
import { Products } from './products.ts';
import type { Recipe, WeightFormat } from './recipe.ts';

/** Every weight that an architecture needs, found by building its graph. */
export function recipesOf(architecture: Architecture, format: WeightFormat = 'float32'): Recipe[] {
  const recipes: Recipe[] = tablesOf(architecture).map(({ recipe }) => recipe);
  const source = { format, location: '', offsetOf: (recipe: Recipe) => recipes.push(recipe) };
  buildGraph(architecture, { productsIn: (graph) => new Products(graph, source) });
  return recipes;
}
