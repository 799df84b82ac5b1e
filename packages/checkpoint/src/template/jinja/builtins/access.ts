import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import type { Builtin, Call } from '../python/call.ts';
import { keyOf } from '../python/compare.ts';
import { type Callable, charactersOf, Instance, numberOf, Tuple, typeName, type Value } from '../python/values.ts';
import { DICT_METHODS, LIST_METHODS, STRING_METHODS } from './methods.ts';

/** `subject.name`: a method if there is one, and otherwise an item. So `schema.items` is never the key "items". */
export function getAttribute(subject: Value, name: string): Value {
  if (subject instanceof Instance) return subject.get(name);
  if (subject instanceof Map) return bind(DICT_METHODS.get(name), subject) ?? subject.get(name);
  if (Array.isArray(subject)) return bind(LIST_METHODS.get(name), subject);
  if (typeof subject === 'string') return bind(STRING_METHODS.get(name), subject);
  if (subject === undefined) throw new Fault(`an undefined value has no "${name}"`);
  return undefined;
}

/** `subject[key]`: an item if there is one, and otherwise a method. */
export function getItem(subject: Value, key: Value, budget: Budget): Value {
  if (subject instanceof Map && subject.has(keyOf(key, budget))) return subject.get(key);
  if (typeof key === 'string') return getAttribute(subject, key);
  if (subject === undefined) throw new Fault('an undefined value has no items');
  if (typeof numberOf(key) !== 'bigint') return undefined;
  if (Array.isArray(subject)) return subject.at(Number(key));
  return typeof subject === 'string' ? charactersOf(subject, budget).at(Number(key)) : undefined;
}

/** `subject[start:stop:step]`, with the bounds as a call's arguments. */
export function getSlice(subject: Value, bounds: Call): Value {
  if (typeof subject !== 'string' && !Array.isArray(subject)) throw new Fault(`${typeName(subject)} cannot be sliced`);
  const { budget } = bounds;
  const items = typeof subject === 'string' ? charactersOf(subject, budget) : subject;
  const step = bounds.integer(2, 'step', 1);
  if (step === 0) throw new Fault('the step of a slice is zero');
  const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const clamp = (index: number) => Math.max(lowest, Math.min(index < 0 ? index + items.length : index, highest));
  const start = clamp(bounds.integer(0, 'start', -step * Infinity));
  const stop = clamp(bounds.integer(1, 'stop', step * Infinity));
  if (typeof items === 'string' && step === 1) return items.slice(start, stop);

  const picked: Value[] = [];
  budget.scan(4 * Math.abs(stop - start));
  for (let index = start; step > 0 ? index < stop : index > stop; index += step) picked.push(items[index]);
  if (typeof subject === 'string') return picked.join('');
  return subject instanceof Tuple ? Tuple.from(picked) : picked;
}

/** Calls a builtin, and pays for a pass over the text that goes in and the text that comes out. */
export function apply<Subject extends Value>(builtin: Builtin<Subject>, subject: Subject, call: Call): Value {
  call.budget.spend(2);
  if (typeof subject === 'string') call.budget.scan(subject.length);
  const result = builtin(subject, call);
  if (typeof result === 'string') call.budget.scan(result.length);
  return result;
}

function bind<Subject extends Value>(method: Builtin<Subject> | undefined, subject: Subject): Callable | undefined {
  return method && ((call) => apply(method, subject, call));
}
