import { checkOptions, type KnownOptions } from '@tenon/core';
import { choice, fixed, regex, replyGrammar, sequence } from '../grammar.ts';
import { patternOf } from '../patterns.ts';
import { readProse } from '../reading/prose.ts';
import { searchOutsideStrings } from '../reading/recovery.ts';
import { createReader, type Reply } from '../reading/reply.ts';
import { ahead, matchWords, type Reading, type Scanner } from '../reading/scanner.ts';
import { type BodyDescription, bodyOf } from './body.ts';
import type { CallBody } from './call-body.ts';
import { callListReader } from './call-list.ts';
import type { CallFormat } from './tagged-format.ts';

/** A format whose calls all stand after one marker, with none of their own. */
export interface ListFormat {
  opener: string;
  /** Texts that the model writes in place of the opener at times. Each opens calls only before a `[`. */
  otherOpeners?: readonly string[];
  /** It may be empty. */
  closer: string;
  /** The text between the opener and the first call. With a `[` in it, the calls are a list with commas. */
  start?: string;
  separator: string;
  /** The text between the last call and the closer. */
  end?: string;
  body: BodyDescription;
  /** Whitespace that the model may write before the opener. */
  lead?: string;
  /** The texts of the format that are single tokens. The default is the opener and the closer. */
  markers?: readonly string[];
}

const KNOWN: KnownOptions<ListFormat> = {
  opener: 'string',
  otherOpeners: 'array',
  closer: 'string',
  start: 'string',
  separator: 'string',
  end: 'string',
  body: true,
  lead: 'string',
  markers: 'array',
};

const SPACE = '[ \\t\\r\\n]*';

/** The reader, the grammar and the writer of a list of calls. */
export function listFormat(format: ListFormat): CallFormat {
  checkOptions('listFormat()', format, KNOWN);
  const { opener, closer, start = '', separator, end = '', lead, markers = [opener, closer].filter(Boolean) } = format;
  const body = bodyOf(format.body, { markers });
  const bracketed = start.includes('[');
  // An opener that is a plain word, such as `functools`, is one only before its list.
  const isWord = bracketed && !/[>\]]$/.test(opener);
  const readCalls = bracketed ? bracketedReader(format, body) : linesReader(format, body);
  const words = [...(isWord ? [opener] : []), ...(format.otherOpeners ?? [])];
  const triggers = [...(isWord ? [] : [patternOf(opener)]), ...words.map((word) => `${patternOf(word)}${SPACE}\\[`)];
  // Nothing may follow this one, so prose cannot hold a closer, which the reader would report.
  if (closer) triggers.push(patternOf(closer));

  return {
    createReader: ({ tools }) =>
      createReader(tools, (scan, reply) => {
        let proseStart = 0;
        /** A closer after a tool's name, with no opener, is what is left of a call. */
        function endsLostCall(): boolean {
          const prose = scan.since(proseStart);
          proseStart = scan.position;
          return tools.some(({ name }) => prose.includes(name));
        }
        return readProse(scan, reply, {
          openers: [opener, ...words, closer || undefined],
          fences: true,
          *readCall(found) {
            const from = scan.position;
            scan.pass(found.length);
            if (found === closer && closer !== opener) {
              if (!endsLostCall()) return false;
              reply.draft().reject(from, true);
              return true;
            }
            if (words.includes(found) && !(yield* ahead(scan, matchWords(scan, ['['])))) return false;
            yield* readCalls(scan, reply, from);
            proseStart = scan.position;
            return true;
          },
        });
      }),
    grammar: (rules) =>
      replyGrammar(rules, {
        call: body.grammar(rules.tools),
        separator: fixed(separator, markers),
        lead,
        triggers,
        fences: true,
        wrap(calls, triggered) {
          const loose = (word: string) => sequence(fixed(word, markers), regex(SPACE), start.trimStart());
          const opening = choice(fixed(opener + start, markers), ...(triggered ? words.map(loose) : []));
          return sequence(opening, calls, fixed(end + closer, markers));
        },
      }),
    writeCalls: (calls) =>
      opener + start + calls.map((call, index) => body.write(call, index)).join(separator) + end + closer,
  };
}

type CallsReader = (scan: Scanner, reply: Reply, start: number) => Reading<void>;

function bracketedReader(format: ListFormat, body: CallBody): CallsReader {
  const { opener, closer } = format;
  const readList = callListReader(body, { opener, ...(closer && { closer }) });
  const readLines = linesReader(format, body);
  return function* (scan, reply, start) {
    // Models leave the brackets out around a single call.
    yield* (yield* matchWords(scan, ['['])) ? readList(scan, reply, start) : readLines(scan, reply, start);
  };
}

function linesReader({ opener, closer, separator }: ListFormat, body: CallBody): CallsReader {
  const search = searchOutsideStrings(body.dialect, opener, closer || undefined);
  const comma = separator.trim();
  return function* (scan, reply, listStart) {
    for (let start = listStart; ; start = scan.position) {
      const call = reply.draft();
      if (!(yield* body.read(scan, call))) {
        const found = yield* search(scan);
        if (found === closer) scan.pass(closer.length);
        return call.reject(start, found !== undefined);
      }
      call.accept();
      const goesOn = comma ? yield* matchWords(scan, [comma]) : closer !== '';
      if (closer && (yield* matchWords(scan, [closer]))) return;
      if (!goesOn) return;
      yield* scan.space();
      if ((yield* scan.peek()) === '' || (yield* scan.sees(opener))) return;
    }
  };
}
