import { checkOptions } from '@tenon/core';
import { expect, test } from 'vitest';

const KNOWN = { needsApproval: 'boolean', timeoutMs: 'number', mode: ['read', 'write'], name: 'string', any: true };

test.each([
  ['needApproval', 'needsApproval'],
  ['needs_approval', 'needsApproval'],
  ['requiresApproval', 'needsApproval'],
  ['timeout', 'timeoutMs'],
  ['toolName', 'name'],
  ['constructor', expect.any(String)],
])('the unknown option %s is an error that names the nearest', (key, nearest) => {
  let error;
  try {
    checkOptions('thing()', { [key]: undefined }, KNOWN);
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toMatchObject({ code: 'invalid_config', param: key });
  expect(/^thing\(\) has no option "\w+"\. Did you mean "(\w+)"\?$/.exec(error.message)[1]).toEqual(nearest);
});

test.each([
  [{ needsApproval: 'yes' }, 'needsApproval must be true or false, but is "yes"'],
  [{ needsApproval: null }, 'needsApproval must be true or false, but is null'],
  [{ timeoutMs: Number.NaN }, 'timeoutMs must be a number, but is NaN'],
  [{ mode: 'append' }, 'mode must be one of "read", "write", but is "append"'],
  [{ name: { token: 'secret' } }, 'name must be a string, but is an object'],
  [['name'], 'takes an object, but was given a list'],
  [null, 'takes an object, but was given null'],
])('%j is refused', (options, message) => {
  expect(() => checkOptions('thing()', options, KNOWN, 'invalid_request')).toThrow(
    expect.objectContaining({ code: 'invalid_request', message: expect.stringContaining(message) }),
  );
});

test('options that are known or not set pass', () => {
  for (const options of [undefined, {}, { name: undefined, any: null, mode: 'read', timeoutMs: Infinity }]) {
    expect(() => checkOptions('thing()', options, KNOWN)).not.toThrow();
  }
});
