import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assertNothingLost, assertOrderly, assertReadsAs, eventsOf, read } from './assertions.ts';
import { check, type ParserCheck, type Probe } from './check.ts';
import { CALLS, callTo, fragmentsOf, LONG_INTEGER, PROSE, SIMPLE, tryWriting } from './samples.ts';

const FUZZ_RUNS = 150;

/** Outputs, pieces of outputs and fragments in any order, each with damage at random places. */
function damaged(outputs: readonly string[]): fc.Arbitrary<string> {
  const fragment = fc.constantFrom(...fragmentsOf(outputs));
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 7, 500), fc.oneof(fc.constant(''), fragment)), {
    maxLength: 2,
  });
  const piece = fc.tuple(fc.constantFrom(...outputs), edits).map(([output, changes]) =>
    changes.reduce((text, [place, length, insert]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + insert + text.slice(at + length);
    }, output),
  );
  return fc.array(fc.oneof(piece, fragment), { maxLength: 4 }).map((parts) => parts.join(''));
}

function fuzz({ outputs, seed }: Probe, body: (output: string, finish: 'stop' | 'length', cut: number) => void): void {
  fc.assert(fc.property(damaged(outputs), fc.constantFrom('stop', 'length'), fc.nat(), body), {
    seed,
    numRuns: FUZZ_RUNS,
  });
}

export const READER_CHECKS: readonly ParserCheck[] = [
  check('leaves plain text as it is', [], ({ parser }) => {
    assert.deepEqual(read(parser, [...PROSE]), { content: PROSE, reasoning: '', calls: [], problems: [] });
  }),

  check('reads back what it writes, with every digit', ['writeCalls'], ({ parser, write }) => {
    for (const call of CALLS) assertReadsAs(parser, write(call), [call]);
    const several = tryWriting(parser, CALLS);
    if (several !== undefined) assertReadsAs(parser, several, CALLS);
    assert.match(read(parser, [write(LONG_INTEGER)]).calls[0]?.json ?? '', /9007199254740993/);
  }),

  check('reads back a string that holds its own markers, or refuses to write it', ['writeCalls'], (probe) => {
    const { parser, outputs, seed } = probe;
    const property = fc.property(damaged(outputs), fc.boolean(), (text, nested) => {
      const call = callTo('save', JSON.stringify(nested ? { tags: [text], id: 1 } : { text, id: 1 }));
      const output = tryWriting(parser, [call]);
      if (output !== undefined) assertReadsAs(parser, output, [call]);
    });
    fc.assert(property, { seed, numRuns: FUZZ_RUNS });
  }),

  check('streams deltas that add up to the arguments', ['writeCalls'], ({ parser, write }) => {
    for (const call of CALLS) assertOrderly(eventsOf(parser, [...write(call)]), true);
  }),

  check('returns a call to an unknown tool, or keeps it as text', ['writeCalls'], ({ parser, write }) => {
    const output = write(callTo('unheard_of', '{"days": 3}'));
    const { content, calls, problems } = read(parser, [output]);
    if (calls.length === 0) assert.equal(content, output);
    else assert.deepEqual(problems, ['unknown_tool']);
  }),

  check('never completes a call that the token limit cut off', ['writeCalls'], ({ parser, write }) => {
    const output = write(SIMPLE);
    const whole = read(parser, [output]).calls;
    for (let end = 0; end < output.length; end++) {
      const { calls } = read(parser, [output.slice(0, end)], 'length');
      if (calls.length > 0) assert.deepEqual(calls, whole, `It completed ${JSON.stringify(output.slice(0, end))}.`);
    }
    const cut = output.slice(0, output.indexOf('Oslo') + 2);
    assert.deepEqual(read(parser, [cut], 'length'), {
      content: cut,
      reasoning: '',
      calls: [],
      problems: ['truncated_call'],
    });
  }),

  check('finds the same however the text is split', [], (probe) => {
    fuzz(probe, (output, finish, cut) => {
      const at = cut % (output.length + 1);
      const whole = read(probe.parser, [output], finish);
      assert.deepEqual(read(probe.parser, output.split(''), finish), whole);
      assert.deepEqual(read(probe.parser, [output.slice(0, at), output.slice(at)], finish), whole);
    });
  }),

  check('never throws or loses text, whatever the output', [], (probe) => {
    fuzz(probe, (output, finish) => {
      const events = eventsOf(probe.parser, [output], finish);
      assertOrderly(events, false);
      // A reader that separates reasoning drops the headers of its messages.
      if (!probe.parser.readsReasoning) assertNothingLost(events, output);
    });
  }),

  check('finds the same beside a reasoning parser, however the text is split', ['reasoning'], (probe) => {
    const { parser, reasoning, outputs } = probe;
    assert.ok(reasoning);
    const thought = `${reasoning.opener}Hm.\n${reasoning.parser.closer}`;
    fuzz({ ...probe, outputs: [thought, ...outputs.map((output) => thought + output)] }, (output, finish) => {
      const readAs = (chunks: string[]) => read(parser, chunks, finish, { reasoningParser: reasoning.parser });
      assert.deepEqual(readAs(output.split('')), readAs([output]));
    });
  }),
];
