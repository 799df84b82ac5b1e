import type { JsonObject, JsonSchema } from './messages.ts';

/** What a reply may be, as plain data. It covers the whole reply, less the stop token. */
export type Grammar =
  | { type: 'literal'; text: string }
  /** The marker's token where the vocabulary has one, and else its text. */
  | { type: 'marker'; text: string }
  /** A JavaScript regular expression, which must match whole. */
  | { type: 'regex'; pattern: string }
  | { type: 'sequence'; items: readonly Grammar[] }
  | { type: 'choice'; options: readonly Grammar[] }
  | { type: 'repeat'; item: Grammar; min: number; max?: number | undefined }
  /** Names rules, which may be recursive, for the `ref`s inside it. */
  | { type: 'rules'; rules: Readonly<Record<string, Grammar>>; root: Grammar }
  | { type: 'ref'; name: string }
  | TextGrammar
  | ValueGrammar
  | { type: 'gbnf'; source: string }
  /** A structural tag of vLLM and xgrammar, in the old or the new shape. */
  | { type: 'structural-tag'; tag: JsonObject };

/** Free text, in which any token may stand. Triggers match bytes, however they were tokenized. */
export interface TextGrammar {
  type: 'text';
  /** Regular expressions. One fires as soon as it has matched. */
  triggers: readonly string[];
  /**
   * With it, a trigger must fire, and `next` must match from where that trigger's match began; a marker there may be
   * spelled in any tokens. Without it, no trigger may fire.
   */
  next?: Grammar | undefined;
  /** No trigger fires inside a Markdown code fence, as `fenceAfter` finds them. */
  fences?: boolean | undefined;
  /** A regular expression. The text cannot begin with a match of it. */
  barredStart?: string | undefined;
}

/** Which values are allowed, whatever their spelling. */
export interface ValueRule {
  schema: JsonSchema;
  /** An object that lists `properties` and says nothing of others gets no others. */
  closed?: boolean | undefined;
  /** The order of an object's keys. The default is `any`. */
  keyOrder?: 'any' | 'schema' | undefined;
  /** A keyword that cannot be enforced gives a warning in place of an `unenforceable` error. */
  lenient?: boolean | undefined;
  /** Where the schema stands in the request, such as `tools[2].parameters`, for errors and warnings. */
  param?: string | undefined;
}

/** A value of a JSON Schema. It has no whitespace before or after it. */
export interface ValueGrammar extends ValueRule {
  type: 'value';
  /** The default is JSON. */
  syntax?: ValueSyntax | undefined;
}

/** How a value is spelled. Whatever is left out is as in JSON. */
export interface ValueSyntax {
  /** Texts that are marker tokens wherever this syntax spells them. */
  markers?: readonly string[] | undefined;
  /** Strings stand between two of these with no escapes, and so cannot hold one. */
  stringDelimiter?: string | undefined;
  /** Quoted strings use only escapes that mean the same in Python: no `\/` and no surrogate pairs. */
  escapes?: 'json' | 'python' | undefined;
  /** Keys have no quotes. One that holds whitespace at an end, a quote, a marker or any of `:,{}[]` is a string. */
  bareKeys?: boolean | undefined;
  /** Accepted spellings, the usual one first. */
  literals?: Readonly<Record<'true' | 'false' | 'null', readonly string[]>> | undefined;
  /** `bounded` (the default) allows a little between tokens; `spaced` is exactly `", "` and `": "`; `none` is none. */
  whitespace?: 'bounded' | 'spaced' | 'none' | undefined;
  /** The outermost object has no braces, and its members are spelled like this. */
  members?: MemberSyntax | undefined;
}

/** The members of an outermost object: `before` key `between` value `after`, joined by `separator`. */
export interface MemberSyntax {
  before: string;
  between: string;
  /** Stands in place of `between` before a value of that type. */
  betweenByType?: Readonly<Partial<Record<'null' | 'boolean' | 'number' | 'array' | 'object', string>>> | undefined;
  after: string;
  separator: string;
  /** A regular expression for the keys that can be spelled. */
  keyPattern: string;
  /** Present when a member's value, if a string, is written verbatim with no quotes. */
  rawStrings?: RawStringSyntax | undefined;
  /** Spellings of a member's own value, where they differ from those inside arrays and objects. */
  literals?: ValueSyntax['literals'];
}

/**
 * Strings written verbatim. Unless `between` marks them, only the schema tells a string from other values, so: where
 * it allows a string, only strings and null can be written, and not the string `null` if null is allowed; where it
 * names no type, a string cannot look like JSON.
 */
export interface RawStringSyntax {
  /** Texts that such a string cannot hold. */
  excludes: readonly string[];
  /** Stands in place of the members' `between` before a string. */
  between?: string | undefined;
  /** A string may also stand between these two, as in a CDATA section. */
  wrapper?: { opener: string; closer: string } | undefined;
}
