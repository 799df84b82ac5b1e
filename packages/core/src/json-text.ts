/** The strings, numbers, brackets and colons of valid JSON text, with where each starts. */
function* tokensOf(text: string): Generator<{ token: string; start: number }> {
  const next = /["{}[\]:]|-?\d[\d.eE+-]*/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    if (match[0] === '"') {
      let end = next.lastIndex;
      while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
      next.lastIndex = end + 1;
    }
    yield { token: text.slice(match.index, next.lastIndex), start: match.index };
  }
}

/** Valid JSON text with every string changed, keys included, and all else as it was. */
export function mapTextStrings(text: string, change: (value: string) => string): string {
  let result = '';
  let copied = 0;
  for (const { token, start } of tokensOf(text)) {
    if (!token.startsWith('"')) continue;
    const value: string = JSON.parse(token);
    const changed = change(value);
    if (changed === value) continue;
    result += text.slice(copied, start) + JSON.stringify(changed);
    copied = start + token.length;
  }
  return result + text.slice(copied);
}

/** What `JSON.parse` would lose of valid JSON text, if anything. Rounding a fraction is no loss. */
export function lossInParsing(text: string): string | undefined {
  const keysOfOpenValues: Set<string>[] = [];
  let previous = '';
  for (const { token } of tokensOf(text)) {
    if (token === '{' || token === '[') keysOfOpenValues.push(new Set());
    else if (token === '}' || token === ']') keysOfOpenValues.pop();
    else if (token === ':') {
      const key: string = JSON.parse(previous);
      if (keysOfOpenValues.at(-1)?.has(key)) return `the key ${previous} is given twice`;
      keysOfOpenValues.at(-1)?.add(key);
    } else if (!token.startsWith('"') && !survivesParsing(token)) {
      return `the number ${token.slice(0, 40)} cannot be passed on exactly`;
    }
    previous = token;
  }
  return undefined;
}

function survivesParsing(number: string): boolean {
  const value = Number(number);
  if (value !== 0 && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return true;
  return Number.isFinite(value) && significantDigits(String(value)) === significantDigits(number);
}

function significantDigits(number: string): string {
  const [mantissa = ''] = number.split(/e/i);
  return /[1-9](?:\d*[1-9])?/.exec(mantissa.replace('.', ''))?.[0] ?? '';
}
