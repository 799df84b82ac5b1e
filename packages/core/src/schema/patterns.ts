import { RE2JS } from 're2js';

/** JavaScript's `\s` and `\S` as the insides of a class. RE2's own know only ASCII. */
const CLASS_ESCAPES: Record<string, string> = {
  '\\s': String.raw`\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`,
  '\\S':
    String.raw`\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e` +
    String.raw`\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\u{10ffff}`,
};
const NO_LINE_END = String.raw`[^\n\r\u2028\u2029]`;
/** Empty classes and halves of surrogate pairs, which RE2 would accept and read otherwise. */
const NOT_FOR_RE2 = /\[\^?\]|\\u[dD][89a-fA-F]/;

interface Pattern {
  test(text: string): boolean;
}

/** A schema's `pattern` with JavaScript's meaning, matched in linear time wherever RE2 can express it. */
export function compilePattern(source: string): Pattern {
  // Without the `u` flag, a needless escape such as `\_` is no error. RE2 alone reads Python's `(?i)` and `(?P<name>`.
  const fallback = attempt(() => new RegExp(source, 'u')) ?? attempt(() => new RegExp(source)) ?? RE2JS.compile(source);
  const linear = () => (NOT_FOR_RE2.test(source) ? undefined : attempt(() => RE2JS.compile(inRe2Syntax(source))));
  let compiled: Pattern | undefined;
  const pattern = {
    // RE2 unrolls counted repeats, so compiling waits until validation, whose time is limited.
    test(text: string) {
      compiled ??= linear() ?? fallback;
      return compiled.test(text);
    },
    // ajv shares compiled patterns by their text.
    toString: () => source,
  };
  return pattern;
}

function inRe2Syntax(source: string): string {
  const spelled = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\./gs, (part) => {
    if (part === '.') return NO_LINE_END;
    if (part.startsWith('[')) return part.replace(/\\./gs, (escaped) => CLASS_ESCAPES[escaped] ?? escaped);
    return part in CLASS_ESCAPES ? `[${CLASS_ESCAPES[part]}]` : part;
  });
  return RE2JS.translateRegExp(spelled);
}

function attempt(compile: () => Pattern): Pattern | undefined {
  try {
    return compile();
  } catch {
    return undefined;
  }
}
