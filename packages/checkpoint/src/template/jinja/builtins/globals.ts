import { Fault, Refusal } from '../fault.ts';
import type { Call } from '../python/call.ts';
import { keyOf } from '../python/compare.ts';
import { toText } from '../python/print.ts';
import { type Callable, type Dict, itemsOf, Namespace, type Value } from '../python/values.ts';
import { slowly } from './methods.ts';
import { strftime } from './strftime.ts';

/** The limit of Jinja's sandbox. */
const MAX_RANGE = 100_000;
const STEPS_PER_DATE = 200;

/** The functions that every template can call: Jinja's own, and the two that transformers adds. */
export const GLOBALS: Readonly<Record<string, Callable>> = {
  range,
  dict,
  namespace: (call) => new Namespace(dict(call)),
  joiner(call) {
    let calls = 0;
    return () => (calls++ === 0 ? '' : call.text(0, 'sep', ', '));
  },
  raise_exception(call) {
    throw new Refusal(toText(call.value(0, 'message'), call.budget));
  },
  strftime_now(call) {
    call.budget.spend(STEPS_PER_DATE);
    return strftime(slowly(call.text(0, 'format'), call), new Date());
  },
};

function range(call: Call): Value {
  const bounded = call.has(1, 'stop');
  const start = bounded ? call.integer(0, 'start') : 0;
  const step = call.integer(2, 'step', 1);
  if (step === 0) throw new Fault('the step of a range is zero');
  const length = Math.max(Math.ceil((call.integer(Number(bounded), 'stop') - start) / step), 0);
  if (!(length <= MAX_RANGE)) throw new Fault(`a range has more than ${MAX_RANGE} items`);
  call.budget.spend(length);
  return Array.from({ length }, (_, index) => BigInt(start + index * step));
}

function dict({ positional: [source], named, budget }: Call): Dict {
  const result: Dict = new Map();
  for (const pair of source instanceof Map ? source : itemsOf(source, budget)) {
    const [key, value] = itemsOf(pair, budget);
    budget.spend(2);
    result.set(keyOf(key, budget), value);
  }
  for (const [name, value] of named) result.set(name, value);
  return result;
}
