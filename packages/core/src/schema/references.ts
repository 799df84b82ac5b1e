import type { JsonSchema, SchemaObject } from '../contracts/messages.ts';
import { isObject } from '../json.ts';

/** Finds the targets of `$ref`s inside one schema document. Nothing is ever fetched. */
export interface References {
  /** The target of `ref` as written in the subschema `from`, or `undefined` if it is not in the document. */
  resolve(ref: string, from: SchemaObject): JsonSchema | undefined;
  /** Whether an `$id` beside `ref` changes its target, which it does only from draft 2019-09 on. */
  dependsOnDraft(ref: string, from: SchemaObject): boolean;
}

const DOCUMENT = 'tenon://schema/root';
const DATA_KEYWORDS = new Set(['const', 'default', 'enum', 'examples']);
const NAME_MAPS = new Set([
  '$defs',
  'definitions',
  'dependencies',
  'dependentSchemas',
  'patternProperties',
  'properties',
]);

interface DocumentIndex {
  baseOf: Map<SchemaObject, string>;
  /** For a schema with an `$id`, the base around it. */
  outerBaseOf: Map<SchemaObject, string>;
  byUri: Map<string, JsonSchema>;
}

const indexes = new WeakMap<SchemaObject, DocumentIndex>();

/** Follows JSON pointers, `$id` (draft 4's `id` too), `$anchor` and `$dynamicAnchor` within `root`. */
export function referencesOf(root: JsonSchema): References {
  if (!isObject(root)) return { resolve: () => undefined, dependsOnDraft: () => false };
  const index = () => indexes.get(root) ?? indexDocument(root);
  function find(ref: string, base: string): JsonSchema | undefined {
    const { byUri } = index();
    const target = splitUri(ref, base);
    if (!target) return undefined;
    if (!target.fragment.startsWith('/')) return byUri.get(`${target.resource}#${target.fragment}`);
    return followPointer(byUri.get(`${target.resource}#`), target.fragment);
  }
  const resolve: References['resolve'] = (ref, from) =>
    find(ref, index().baseOf.get(from) ?? index().baseOf.get(root) ?? DOCUMENT);
  return {
    resolve,
    dependsOnDraft(ref, from) {
      const outer = index().outerBaseOf.get(from);
      const older = outer === undefined || /20\d\d-\d\d/.test(String(root.$schema)) ? undefined : find(ref, outer);
      return older !== undefined && older !== resolve(ref, from);
    },
  };
}

/** Every schema object in a document, the outermost first. */
export function subschemasOf(root: SchemaObject): SchemaObject[] {
  return [...indexDocument(root).baseOf.keys()];
}

function indexDocument(root: SchemaObject): DocumentIndex {
  const index: DocumentIndex = { baseOf: new Map(), outerBaseOf: new Map(), byUri: new Map([[`${DOCUMENT}#`, root]]) };
  const name = (uri: string, schema: SchemaObject) => index.byUri.has(uri) || index.byUri.set(uri, schema);
  const pending: [unknown, string][] = [[root, DOCUMENT]];
  for (const [node, outerBase] of pending) {
    if (Array.isArray(node)) for (const item of node) pending.push([item, outerBase]);
    if (!isObject(node) || index.baseOf.has(node)) continue;
    const id = node.$id ?? node.id;
    const uri = typeof id === 'string' ? splitUri(id, outerBase) : undefined;
    const base = uri?.resource ?? outerBase;
    index.baseOf.set(node, base);
    if (uri) index.outerBaseOf.set(node, outerBase);
    if (uri) name(`${base}#${uri.fragment}`, node);
    if (uri && base !== outerBase) name(`${base}#`, node);
    for (const anchor of [node.$anchor, node.$dynamicAnchor]) {
      if (typeof anchor === 'string') name(`${base}#${anchor}`, node);
    }
    for (const [keyword, value] of Object.entries(node)) {
      if (DATA_KEYWORDS.has(keyword)) continue;
      pending.push([NAME_MAPS.has(keyword) && isObject(value) ? Object.values(value) : value, base]);
    }
  }
  indexes.set(root, index);
  return index;
}

function splitUri(reference: string, base: string): { resource: string; fragment: string } | undefined {
  const hash = reference.includes('#') ? reference.indexOf('#') : reference.length;
  const path = reference.slice(0, hash);
  try {
    return {
      resource: path ? new URL(path, base).href : base,
      fragment: decodeURIComponent(reference.slice(hash + 1)),
    };
  } catch {
    return undefined;
  }
}

function followPointer(start: unknown, pointer: string): JsonSchema | undefined {
  let node = start;
  for (const part of pointer.split('/').slice(1)) {
    const key = part.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof node !== 'object' || node === null || !Object.hasOwn(node, key)) return undefined;
    node = Reflect.get(node, key);
  }
  return typeof node === 'boolean' || isObject(node) ? node : undefined;
}
