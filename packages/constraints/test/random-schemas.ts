const KEYS = ['a', 'b', 'ab', 'é'];
const SCALARS = [null, true, false, 0, 1, 2, 3, -1, 1.5, 10, '', 'a', 'b', 'ab', 'abc', 'é', '"', '2024-02-29'];
const TYPES = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object', 'object', 'array'];

/** Schemas and values over a few keys and scalars, so that a random value often fits a random schema. */
export function generators(random) {
  const pick = (items) => items[random(items.length)];
  const several = (make, most = 3) => Array.from({ length: 1 + random(most) }, make);
  const keys = () => [...new Set(several(() => pick(KEYS), 2))];
  const keyed = (make) => Object.fromEntries(keys().map((key) => [key, make()]));

  function value(depth = 2) {
    const inner = () => value(depth - 1);
    if (depth === 0 || random(3) === 0) return pick(SCALARS);
    return pick([
      () => several(inner).slice(random(2)),
      () => ({ ...keyed(inner), ...keyed(inner) }),
      () => keyed(inner),
      () => ({}),
    ])();
  }

  function schema(depth = 3) {
    if (random(12) === 0) return random(4) > 0;
    const inner = () => schema(depth - 1);
    const member = () => (random(10) === 0 ? { $ref: '#' } : inner());
    const leaves = [
      () => ({ type: pick(TYPES) }),
      () => ({ type: [...new Set(several(() => pick(TYPES)))] }),
      () => ({ enum: several(() => value(1), 4) }),
      () => ({ const: value(1) }),
      () => ({ [pick(['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'])]: pick([-1, 0, 1, 1.5, 10]) }),
      () => ({ multipleOf: pick([0.5, 2, 3]) }),
      () => ({
        [pick(['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'])]: random(3),
      }),
      () => ({ pattern: pick(['^a', 'b$', '^[a-c]*$', '^.$', '^(?!ab)']) }),
      () => ({ format: 'date' }),
      () => ({ required: keys() }),
      () => ({ uniqueItems: true }),
      () => ({ dependentRequired: keyed(keys) }),
    ];
    const branches = [
      () => ({ properties: keyed(member) }),
      () => ({ type: 'object', properties: keyed(inner), required: keys() }),
      () => ({ additionalProperties: random(2) ? false : member() }),
      () => ({ patternProperties: { [pick(['^a', 'b', '^.$'])]: inner() } }),
      () => ({ propertyNames: pick([{ maxLength: 1 }, { pattern: '^a' }, { enum: keys() }]) }),
      () => ({ dependentSchemas: keyed(inner) }),
      () => ({ items: member() }),
      () => ({ type: 'array', items: inner(), uniqueItems: random(2) === 0 }),
      () => ({ prefixItems: several(inner, 2) }),
      () => ({ contains: inner(), ...(random(2) && { [pick(['minContains', 'maxContains'])]: 1 + random(2) }) }),
      () => ({ [pick(['allOf', 'anyOf', 'oneOf', 'oneOf'])]: several(inner) }),
      () => ({ not: inner() }),
      () => ({ if: inner(), [pick(['then', 'else'])]: inner(), [pick(['then', 'else'])]: inner() }),
    ];
    return Object.assign({}, ...several(() => pick(depth > 0 && random(3) > 0 ? branches : leaves)()));
  }

  return { value, schema };
}
