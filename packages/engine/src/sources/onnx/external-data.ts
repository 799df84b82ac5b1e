import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { graphsOf, type OnnxModel } from './model.ts';

/**
 * Names each file of external data by where it really is, and returns the folder that those names start from. The
 * runtime refuses a link that leaves the graph's folder, and the hub's cache is made of such links.
 */
export function resolveExternalData(model: OnnxModel, folder: string): string | undefined {
  const tensors = graphsOf(model.graph).flatMap(({ initializers, nodes }) => [
    ...initializers,
    ...nodes.flatMap(({ attributes }) => attributes.flatMap(({ tensor }) => tensor ?? [])),
  ]);
  const locations = tensors.flatMap(({ external = [] }) => external.filter(({ key }) => key === 'location'));
  for (const location of locations) {
    if (isAbsolute(location.value) || !holds(folder, join(folder, location.value))) {
      throw new Error(`its external data ${JSON.stringify(location.value)} lies outside its folder`);
    }
    location.value = realpathSync(join(folder, location.value));
  }
  if (!locations[0]) return undefined;
  let root = dirname(locations[0].value);
  while (root !== dirname(root) && !locations.every(({ value }) => holds(root, value))) root = dirname(root);
  for (const location of locations) location.value = relative(root, location.value);
  return root;
}

function holds(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}
