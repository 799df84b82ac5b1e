import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { Patterns } from '../regular/patterns.ts';
import type { StringAtom } from './formulas.ts';

const LEAP_YEAR = String.raw`(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)`;
const DAY = String.raw`((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)`;
const DATE = String.raw`(\d{4}-${DAY}|${LEAP_YEAR}-02-29)`;
const HOUR_MINUTE = String.raw`([01]\d|2[0-3]):[0-5]\d`;
const CLOCK = String.raw`${HOUR_MINUTE}:[0-5]\d(\.\d{1,12})?`;
const LEAP_SECOND = String.raw`23:59:60(\.\d{1,12})?([Zz]|[+-]00:00)`;
const TIME = `(${CLOCK}([Zz]|[+-]${HOUR_MINUTE})|${LEAP_SECOND})`;
const LOCAL_TIME = `(${TIME}|${CLOCK})`;
const LOOSE_TIME = String.raw`\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d(:?\d\d)?)`;

const OCTET = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const GROUP = '[0-9a-fA-F]{1,4}';
const groupsUpTo = (count: number) => (count === 0 ? '' : `((${GROUP}:){0,${count - 1}}${GROUP})?`);
const LAST_TWO = String.raw`(${GROUP}:${GROUP}|(${OCTET}\.){3}${OCTET})`;
const IPV6 = [
  `(${GROUP}:){6}${LAST_TWO}`,
  ...[0, 1, 2, 3, 4, 5].map((before) => `${groupsUpTo(before)}::(${GROUP}:){${5 - before}}${LAST_TWO}`),
  `${groupsUpTo(6)}::${GROUP}`,
  `${groupsUpTo(7)}::`,
].join('|');

const SCHEME = '[a-zA-Z][a-zA-Z0-9+.-]*:';
const IRI_LETTERS = String.raw`\u00a0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\u{10000}-\u{1fffd}`;

/** The absolute identifiers of RFC 3986, and those with the relative ones, when `letters` may stand unescaped too. */
function identifiers(letters: string): [absolute: string, reference: string] {
  const char = (extra: string) => String.raw`([\w\-.~!$&'()*+,;=${extra}${letters}]|%[0-9a-fA-F]{2})`;
  const path = `(/${char(':@/')}*)?`;
  const authority = String.raw`//(${char(':')}*@)?(\[(${IPV6})\]|${char('')}*)(:\d*)?`;
  const rooted = `${authority}${path}|/(${char(':@')}+${path})?`;
  const query = String.raw`(\?${char(':@/?')}*)?(#${char(':@/?')}*)?`;
  const absolute = `${SCHEME}(${rooted}|${char(':@')}+${path})${query}`;
  return [absolute, `${absolute}|(${rooted}|${char('@')}+${path})?${query}`];
}
const [URI, URI_REFERENCE] = identifiers('');
const [IRI, IRI_REFERENCE] = identifiers(IRI_LETTERS);

const LABEL = '[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?';
const HOSTNAME = String.raw`(?=.{1,253}$)${LABEL}(\.${LABEL})*`;
const MAILBOX = String.raw`[\w+-]+(\.[\w+-]+)*@${LABEL}(\.${LABEL})+`;
const BASE64 = '([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?';
const CLOCK_PARTS = String.raw`T(\d+H(\d+M(\d+S)?)?|\d+M(\d+S)?|\d+S)`;

/** Regular expressions are not a regular language, so this is the everyday part of them, nested to `depth`. */
function regexSyntax(depth: number): string {
  const escaped = String.raw`\\[dDsSwWnrt^$\\.*+?()[\]{}|/-]`;
  const members = String.raw`\[([^\]\\-]|${escaped}|a-[b-z]|A-[B-Z]|[01]-[1-9])*-?\]`;
  const group = depth === 0 ? '' : String.raw`|\((\?[:=!])?${regexSyntax(depth - 1)}\)`;
  const atom = String.raw`([^^$\\*+?()[\]{}|]|${escaped}|${members}${group})`;
  return String.raw`([$^|]|\\b|${atom}(([*+?]|\{(\d+,?|[01],[1-9]\d*|\d,[1-9]\d+)\})\??)?)*`;
}

/**
 * Formats that ajv-formats checks with code, loosely or not at all. The first pattern matches only what both
 * accept, and is what may be written. The second matches all that either accepts, and is used under negation.
 */
const WRITTEN_OUT = new Map<string, readonly [surely: string, maybe?: string]>([
  ['date', [DATE, DATE]],
  ['time', [TIME, LOOSE_TIME]],
  ['date-time', [`${DATE}[Tt]${TIME}`, String.raw`${DATE}[Tt\s]${LOOSE_TIME}`]],
  ['iso-time', [LOCAL_TIME, `${LOOSE_TIME}?`]],
  ['iso-date-time', [`${DATE}[Tt ]${LOCAL_TIME}`, String.raw`${DATE}[Tt\s]${LOOSE_TIME}?`]],
  ['duration', [String.raw`P((\d+D|\d+M(\d+D)?|\d+Y(\d+M(\d+D)?)?)(${CLOCK_PARTS})?|${CLOCK_PARTS}|\d+W)`]],
  ['uri', [URI, `${SCHEME}[!-~]*`]],
  ['uri-reference', [URI_REFERENCE]],
  ['iri', [IRI, `${SCHEME}[^]*`]],
  ['iri-reference', [IRI_REFERENCE, '[^]*']],
  ['hostname', [HOSTNAME]],
  ['idn-hostname', [HOSTNAME, '[^]+']],
  ['idn-email', [MAILBOX, '[^]*@[^]*']],
  ['uuid', ['[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}']],
  ['byte', [BASE64, String.raw`([^]*[\n\r\u2028\u2029])?${BASE64}([\n\r\u2028\u2029][^]*)?`]],
  ['regex', [regexSyntax(3), '[^]*']],
]);

const AJV_PATTERNS = new Map(
  Object.entries(fullFormats).flatMap(([name, format]) => (format instanceof RegExp ? [[name, format] as const] : [])),
);

/** The strings of a format, or undefined if the name is only an annotation. */
export function formatOf(patterns: Patterns, name: string): StringAtom | undefined {
  const [surely, maybe] = WRITTEN_OUT.get(name) ?? [];
  const ajv = AJV_PATTERNS.get(name);
  const loose = maybe === undefined ? ajv && patterns.search(ajv.source, ajv.ignoreCase) : patterns.whole(maybe);
  return loose && { kind: 'string', surely: surely === undefined ? loose : patterns.whole(surely), maybe: loose };
}
