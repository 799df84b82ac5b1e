const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const PYTHON_DECIMAL = /^(?:\+|(-))?(?=\.?\d)(\d*)(?:(\.)(\d*))?([eE][+-]?\d+)?$/;
/** Longer ones are not read, since changing base takes more than linear time. */
const PYTHON_BASED = /^(?:\+|(-))?(0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64})$/i;

/** The word, if it is a number in JSON. */
export function jsonNumber(word: string): string | undefined {
  return JSON_NUMBER.test(word) ? word : undefined;
}

/** JSON's spelling of a number in Python, such as `.5`, `+1.`, `1_000` or `0o755`. Every digit is kept. */
export function pythonNumber(word: string): string | undefined {
  const plain = word.replace(/(?<=[\da-f])_(?=[\da-f])/gi, '');
  const [, minus = '', based] = PYTHON_BASED.exec(plain) ?? [];
  if (based) return minus + BigInt(based);
  const decimal = PYTHON_DECIMAL.exec(plain);
  if (!decimal) return undefined;
  const [, sign = '', whole, point, fraction, exponent = ''] = decimal;
  return jsonNumber(`${sign}${whole || '0'}${point ? `.${fraction || '0'}` : ''}${exponent}`);
}
