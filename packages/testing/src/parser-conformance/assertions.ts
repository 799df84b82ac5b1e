import assert from 'node:assert/strict';
import { type ParseEvent, type Parser, parseReply, type ReadOptions, type ToolCall } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { TOOLS } from './samples.ts';

type Finish = 'stop' | 'length';

/** What a runtime makes of an output, less the ids, which are random. */
export function read(
  parser: Parser,
  chunks: readonly string[],
  finish: Finish = 'stop',
  more: Partial<ReadOptions> = {},
) {
  const { message, problems } = parseReply({ ...more, parser, tools: TOOLS, chunks, finish });
  const calls = (message.toolCalls ?? []).map(({ name, arguments: json }) => ({ name, json }));
  return { content: message.content, reasoning: message.reasoning ?? '', calls, problems };
}

/** Asserts that an output holds just these calls. */
export function assertReadsAs(parser: Parser, output: string, expected: readonly ToolCall[]): void {
  const { content, calls, problems } = read(parser, [output]);
  assert.deepEqual(
    { output, content: content.trim(), problems, calls: calls.map(({ name, json }) => [name, JSON.parse(json)]) },
    { output, content: '', problems: [], calls: expected.map((call) => [call.name, JSON.parse(call.arguments)]) },
  );
}

/** The reader's own events. */
export function eventsOf(parser: Parser, chunks: readonly string[], finish: Finish = 'stop'): ParseEvent[] {
  const reader = parser.createReader({ tools: TOOLS, prompt: '' });
  return [...chunks.flatMap((chunk) => reader.push(chunk)), ...reader.end(finish)];
}

/** Asserts that calls do not overlap, that each one ends, and that its arguments are a JSON object. */
export function assertOrderly(events: readonly ParseEvent[], checkDeltas: boolean): void {
  let open: { name: string; json: string } | undefined;
  for (const event of events) {
    if (event.type === 'call-start') {
      assert.equal(open, undefined, 'A call started inside another.');
      open = { name: event.name, json: '' };
    } else if (event.type === 'call-delta') {
      assert.ok(open, 'A delta came with no call started.');
      open.json += event.text;
    } else if (event.type === 'call') {
      assert.ok(isObject(JSON.parse(event.arguments)), 'The arguments are not an object.');
      assert.equal(event.name, open?.name ?? event.name, 'The name changed after the call started.');
      assert.ok(
        !checkDeltas || event.arguments.startsWith(open?.json ?? ''),
        'The deltas do not add up to the arguments.',
      );
      open = undefined;
    } else if (event.type === 'invalid-call') open = undefined;
  }
  assert.equal(open, undefined, 'A call started and never ended.');
}

/** Asserts that the text of the events is the output's own, in order, and all of it unless a call was read. */
export function assertNothingLost(events: readonly ParseEvent[], output: string): void {
  const texts = events.flatMap((event) => (event.type === 'text' || event.type === 'invalid-call' ? event.text : []));
  let at = 0;
  for (const text of texts) {
    at = output.indexOf(text, at);
    assert.ok(at >= 0, `The output does not hold ${JSON.stringify(text)} at that place.`);
    at += text.length;
  }
  // Only a separator between two broken calls may be missing.
  const essence = (text: string) => (texts.length > 1 ? text.replace(/[\s,;\]]/g, '') : text);
  if (!events.some(({ type }) => type === 'call')) assert.equal(essence(texts.join('')), essence(output));
}
