import { isObject } from '@tenon/core/internal';
import { itemsOf, membersOf, type Value } from './values.ts';

type Scope = ReadonlyMap<string, Value>;
/** Gives `undefined` if a placeholder names something that the model did not write. */
type Transform = (content: Value, groups: ReadonlyMap<string, string>) => Value | undefined;

const PLACEHOLDER = /\{(\w+(?:\.\w+)*)\}/;

/** Compiles a field's `transform`, which applies to its content or, with `each`, to every object that it lists. */
export function transformer(transform: unknown, each: boolean): Transform {
  if (transform === null && each) throw new Error('transform_each is set with no transform');
  if (transform === null) return (content) => content;
  const fill = fillerOf(transform);
  return (content, groups) => {
    const captured = [...groups].map(([name, text]) => [name, JSON.stringify(text)] as const);
    const apply = (scope: Scope | undefined) => scope && fill(new Map([...captured, ...scope]));
    if (!each) return apply(new Map([['content', content]]));
    const items = itemsOf(content)?.map((item) => apply(membersOf(item)));
    return items?.every((item) => item !== undefined) ? items : undefined;
  };
}

function fillerOf(shape: unknown): (scope: Scope) => Value | undefined {
  if (Array.isArray(shape) || isObject(shape)) {
    const fillers = Object.entries(shape).map(([key, part]) => [key, fillerOf(part)] as const);
    return (scope) => {
      const filled = new Map<string, Value>();
      for (const [key, fill] of fillers) {
        const value = fill(scope);
        if (value === undefined) return undefined;
        filled.set(key, value);
      }
      return Array.isArray(shape) ? [...filled.values()] : filled;
    };
  }
  const [placeholder, path] = (typeof shape === 'string' && PLACEHOLDER.exec(shape)) || [];
  if (!path) return () => JSON.stringify(shape);
  if (placeholder !== shape) throw new Error(`the transform ${JSON.stringify(shape)} mixes a placeholder with text`);
  const [root = '', ...keys] = path.split('.');
  return (scope) => keys.reduce((value, key) => membersOf(value)?.get(key), scope.get(root));
}
