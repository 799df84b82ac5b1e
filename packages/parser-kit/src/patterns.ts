/** A regular expression's source that matches any one of these texts, the longest first. */
export function patternOf(...texts: readonly string[]): string {
  const escaped = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return `(?:${escaped.join('|')})`;
}

/** A run of any characters but these, for `Scanner.take`. */
export function characterRun(excluded: string): RegExp {
  return new RegExp(`[^${excluded.replace(/[\\\]^-]/g, '\\$&')}]*`, 'y');
}
