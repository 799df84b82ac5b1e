import assert from 'node:assert/strict';
import { createConstraintCompiler } from '@tenon/constraints';
import { type CallRules, createValidator, type Grammar } from '@tenon/core';
import { assertOrderly, eventsOf, read } from './assertions.ts';
import { check, type ParserCheck, type Probe } from './check.ts';
import { CALLS, callTo, fragmentsOf, NO_ARGUMENTS, PROSE, rulesWith, SIMPLE, TOOLS, tryWriting } from './samples.ts';
import { seeded, tokenizerFor, walk } from './walk.ts';

const WALKS = 20;
const ANSWER: Grammar = { type: 'literal', text: 'yes' };
const OPEN_FENCE = 'Like this:\n```\n';
const PINNED = rulesWith().tools;
const UNPINNED = PINNED.map(({ name }) => ({ name, arguments: { schema: { type: 'object' } } }));

/** The rules that a runtime gives for each tool choice and strict level. */
const REQUESTS = {
  required: {},
  'required, with no limit': { maxCalls: Infinity },
  named: { tools: PINNED.filter(({ name }) => name === SIMPLE.name), maxCalls: 1 },
  'auto at level parameter': { required: false },
  'auto at level function': { required: false, tools: UNPINNED },
  'auto with one call at most': { required: false, maxCalls: 1 },
  'auto with an answer format': { required: false, answer: ANSWER },
} satisfies Record<string, Partial<CallRules>>;

/** Assertions on which whole texts a grammar allows. */
function expectOf(grammar: Grammar, request: string) {
  const compiler = createConstraintCompiler();
  const expect = (wanted: boolean) => (text: string | undefined) => {
    const message = `Under "${request}", the grammar ${wanted ? 'refuses' : 'allows'} ${JSON.stringify(text)}.`;
    assert.ok(text === undefined || compiler.matches(grammar, text) === wanted, message);
  };
  return { allows: expect(true), refuses: expect(false) };
}

/** Random outputs that the grammar allows under these rules. */
function walks({ model, outputs, seed, grammar }: Probe, rules: Partial<CallRules>): string[] {
  const random = seeded(seed);
  const guides = [...outputs, ...outputs, ...fragmentsOf(outputs)];
  const tokenizer = model?.tokenizer ?? tokenizerFor(grammar(rules));
  const compiled = createConstraintCompiler().compile(grammar(rules), tokenizer.vocabulary);
  return Array.from({ length: WALKS }).flatMap(() => walk(compiled.createMatcher(), tokenizer, guides, random) ?? []);
}

export const GRAMMAR_CHECKS: readonly ParserCheck[] = [
  check('has a grammar that follows every tool choice and strict level', ['writeCalls', 'grammar'], (probe) => {
    const { parser, write } = probe;
    for (const [request, overrides] of Object.entries(REQUESTS)) {
      const { tools, required, maxCalls, answer } = rulesWith(overrides);
      const { allows, refuses } = expectOf(probe.grammar(overrides), request);
      for (const call of CALLS) (tools.some(({ name }) => name === call.name) ? allows : refuses)(write(call));
      (maxCalls > 1 ? allows : refuses)(tryWriting(parser, [SIMPLE, SIMPLE]));
      for (const json of ['{}', '{"city": "Oslo", "days": 900}', '{"city": "Oslo", "text": "x"}']) {
        (tools === UNPINNED ? allows : refuses)(write(callTo(SIMPLE.name, json)));
      }
      // In a format with no marker, an unknown name makes the call prose.
      const unknown = write(callTo('unheard_of', '{}'));
      if (required || read(parser, [unknown]).calls.length > 0) refuses(unknown);
      if (required || answer) for (const text of ['', PROSE, PROSE + write(SIMPLE)]) refuses(text);
      // A parser that reads reasoning puts every message in a frame of its own.
      if (!required && !parser.readsReasoning) allows(answer ? 'yes' : PROSE);
    }
  }),

  check('leaves thought free before a constrained call', ['writeCalls', 'grammar', 'reasoning'], (probe) => {
    const { parser, reasoning, write } = probe;
    assert.ok(reasoning);
    const draft = `${write(NO_ARGUMENTS)} or ${write(callTo('unheard_of', '{}')).slice(0, -2)}`;
    for (const [request, overrides] of Object.entries(REQUESTS)) {
      for (const prompt of ['Answer:', `Answer:${reasoning.opener}`]) {
        const thoughtOf = (text: string) =>
          (prompt.endsWith(reasoning.opener) ? '' : reasoning.opener) + text + reasoning.parser.closer;
        const thought = thoughtOf(draft);
        const { allows, refuses } = expectOf(reasoning.parser.wrapGrammar(probe.grammar(overrides), prompt), request);
        allows(thought + write(SIMPLE));
        for (const before of rulesWith(overrides).tools === UNPINNED ? [] : [thought, thoughtOf(OPEN_FENCE)]) {
          refuses(before + write(callTo(SIMPLE.name, '{}')));
        }
        const found = read(parser, [thought + write(SIMPLE)], 'stop', { reasoningParser: reasoning.parser, prompt });
        assert.deepEqual(found, { ...read(parser, [write(SIMPLE)]), reasoning: found.reasoning });
        assert.equal(found.reasoning.trim(), draft.trim());
      }
    }
  }),

  check('reads all that its grammar allows as calls, and valid ones where they are pinned', ['grammar'], (probe) => {
    const validators = new Map(TOOLS.map(({ name, parameters = {} }) => [name, createValidator(parameters)]));
    // Some families put their calls in a frame that the reasoning parser takes off.
    const framing = probe.reasoning && { reasoningParser: probe.reasoning.parser };
    let callsRead = 0;
    for (const required of [true, false]) {
      for (const output of walks(probe, { required })) {
        const { content, calls, problems } = read(probe.parser, [output], 'stop', framing);
        const faults = calls.flatMap(({ name, json }) => validators.get(name)?.(JSON.parse(json)) ?? []);
        const missing = required && (calls.length === 0 || content.trim() !== '');
        assert.deepEqual({ output, problems, faults, missing }, { output, problems: [], faults: [], missing: false });
        assertOrderly(eventsOf(probe.parser, [...output]), true);
        callsRead += calls.length;
      }
    }
    assert.ok(callsRead > 0, 'No walk through the grammar reached the end of a call.');
    for (const output of walks(probe, REQUESTS['auto at level function'])) {
      const problems = read(probe.parser, [output]).problems.filter((problem) => problem !== 'malformed_arguments');
      assert.deepEqual({ output, problems }, { output, problems: [] });
    }
  }),
];
