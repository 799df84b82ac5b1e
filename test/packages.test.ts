import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '..');
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
const dependenciesOf = (manifest) => ({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
});
const isOurs = (name) => name.startsWith('@tenon/');

const packages = readdirSync(join(root, 'packages')).map((name) => {
  const source = join(root, 'packages', name, 'src');
  // A scaffold's imports are those of the code that it writes.
  const files = readdirSync(source, { recursive: true }).filter((file) => /^(?!scaffold).*\.ts$/.test(file));
  const code = files.map((file) => readFileSync(join(source, file), 'utf8')).join('\n');
  const specifiers = [...code.matchAll(/(?:^import |^(?:import|export|\}).* from |\bimport\()'([^']+)'/gm)].map(
    ([, path]) => path,
  );
  const imported = specifiers
    .filter((path) => !/^(?:\.|node:|#)/.test(path))
    .map((path) => /^(?:@[^/]+\/)?[^/]+/.exec(path)[0]);
  return {
    name,
    specifiers,
    imported: [...new Set(imported)].sort(),
    manifest: readJson('packages', name, 'package.json'),
  };
});

test.each(packages)('$name declares what it imports, and nothing else', ({ name, imported, manifest }) => {
  expect(Object.keys(dependenciesOf(manifest)).sort()).toEqual(imported);
  const references = (readJson('packages', name, 'tsconfig.json').references ?? []).map(({ path }) =>
    path.replace('../', '@tenon/'),
  );
  expect(references.sort()).toEqual(imported.filter(isOurs));
});

test('a plugin depends on core alone, a parser also on parser-kit, and core on none', () => {
  const mayImport = (name) =>
    name === 'core'
      ? []
      : name === 'parser-hf'
        ? ['core', 'parser-kit', 'parser-template']
        : /^(?:parser-|reasoning)/.test(name)
          ? ['core', 'parser-kit']
          : ['core'];
  const plugins = packages.filter(({ name }) => !['standard', 'testing', 'cli', 'ui'].includes(name));
  const strays = plugins.flatMap(({ name, imported }) =>
    imported
      .filter((other) => isOurs(other) && !mayImport(name).includes(other.slice(7)))
      .map((other) => `${name} -> ${other}`),
  );
  expect(strays).toEqual([]);
});

test('no package reaches into the inside of another, or depends on testing', () => {
  const specifiers = packages.flatMap(({ specifiers }) => specifiers);
  expect(specifiers.filter((path) => /^@tenon\/(?:testing|(?!core\/internal$).*\/)|\/src\//.test(path))).toEqual([]);
});

test("the root, which is what a git URL installs, has exactly the packages' outside dependencies", () => {
  const union = packages
    .flatMap(({ manifest }) => Object.entries(dependenciesOf(manifest)))
    .filter(([name]) => !isOurs(name));
  const lines = (entries) => [...new Set(entries.map((entry) => entry.join(' ')))].sort();
  expect(lines(Object.entries(dependenciesOf(readJson('package.json'))))).toEqual(lines(union));
});
