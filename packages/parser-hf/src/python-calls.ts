import { callListReader, createReader, matchWords, namedCall } from '@tenon/parser-kit';
import type { Value } from './values.ts';

const readList = callListReader(
  namedCall({
    beforeArguments: '(',
    afterArguments: ')',
    syntax: {
      escapes: 'python',
      literals: { true: ['True'], false: ['False'], null: ['None'] },
      members: { before: '', between: '=', after: '', separator: ', ', keyPattern: '[\\w.-]+' },
    },
  }),
);

/** Reads `[get_weather(city="Paris")]` as a list of objects with `name` and `arguments`. */
export function readPythonCalls(body: string): Value | undefined {
  const reader = createReader([], function* (scan, reply) {
    if (yield* matchWords(scan, ['['])) yield* readList(scan, reply, 0);
    yield* scan.space();
    reply.text(yield* scan.peek());
  });
  const events = [...reader.push(body), ...reader.end('stop')];
  if (events.some(({ type }) => type === 'text' || type === 'invalid-call')) return undefined;
  return events
    .filter((event) => event.type === 'call')
    .map((call) => new Map(Object.entries({ name: JSON.stringify(call.name), arguments: call.arguments })));
}
