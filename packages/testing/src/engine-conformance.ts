import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine, EngineFeature, GenerateRequest, Grammar, Tokenizer } from '@tenon/core';
import { type EngineReply, engineReply } from './engine-reply.ts';

/** An engine with a real language model in it. Any model that can count to twenty will do. */
export interface EngineSubject {
  engine: Engine;
  tokenizer: Tokenizer;
  /** The model's own stop tokens. */
  stopIds: readonly number[];
}

/** One promise of the `Engine` contract. */
export interface EngineCheck {
  name: string;
  /** Rejects if the promise is broken. Gives `unsupported` if the engine says that it lacks the feature. */
  run(subject: EngineSubject): Promise<'passed' | 'unsupported'>;
}

interface Probe extends EngineSubject {
  /** A short greedy request, unless the overrides say otherwise. */
  request(prompt: string, overrides?: Partial<GenerateRequest>): GenerateRequest;
  reply(prompt: string, overrides?: Partial<GenerateRequest>): Promise<EngineReply>;
  /** The one token that spells this text. */
  idOf(text: string): number;
}

const NUMBERS = '1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,';
const LETTERS = 'a b c d e f g h i j k l';
const STORY = 'Once upon a time, there was a';
const COUNTED = /^ 12, 13/;

function check(name: string, needs: EngineFeature[], body: (probe: Probe) => Promise<void>): EngineCheck {
  return {
    name,
    async run(subject) {
      const { engine, tokenizer, stopIds } = subject;
      if (needs.some((feature) => engine.unsupported.includes(feature))) return 'unsupported';
      const request: Probe['request'] = (prompt, overrides) => ({
        promptIds: tokenizer.encode(prompt),
        sampling: { temperature: 0 },
        maxTokens: 8,
        stopIds,
        ...overrides,
      });
      const idOf = (text: string) => {
        // After other text, so that a tokenizer adds no space of its own.
        const id = tokenizer.encode(`a${text}`).at(-1) ?? -1;
        assert.equal(new TextDecoder().decode(tokenizer.vocabulary.bytes(id)), text);
        return id;
      };
      await body({ ...subject, request, idOf, reply: (...parts) => engineReply(engine, request(...parts)) });
      return 'passed';
    },
  };
}

async function becomesIdle(engine: Engine): Promise<void> {
  const busy = () => engine.load().running + engine.load().waiting;
  for (let tries = 0; tries < 500 && busy() > 0; tries++) await sleep(20);
  assert.equal(busy(), 0, 'The engine still counts a request.');
}

const literal = (text: string): Grammar => ({ type: 'literal', text });

/** What every `Engine` must do. Run the checks one at a time, in any test framework or none. */
export const ENGINE_CHECKS: readonly EngineCheck[] = [
  check('is healthy and idle, and states its context', [], async ({ engine }) => {
    await engine.checkHealth();
    await becomesIdle(engine);
    assert(Number.isInteger(engine.contextLength) && engine.contextLength >= 256);
  }),

  check('continues the prompt, ends at maxTokens and counts tokens', [], async ({ reply, tokenizer }) => {
    const { text, cause, stoppedBy, usage } = await reply(NUMBERS);
    assert.match(text, COUNTED);
    assert.deepEqual([cause, stoppedBy], ['length', undefined]);
    assert.deepEqual([usage.promptTokens, usage.completionTokens], [tokenizer.encode(NUMBERS).length, 8]);
  }),

  check('gives ids, if any, that spell the text', [], async ({ reply, tokenizer }) => {
    const { text, ids } = await reply(NUMBERS);
    const bytes = Buffer.concat(ids.map((id) => tokenizer.vocabulary.bytes(id)));
    assert.equal(bytes.toString(), ids.length > 0 ? text : '');
  }),

  check('gives the same reply again, whatever it has cached', [], async ({ reply }) => {
    const first = await reply(LETTERS, { maxTokens: 4 });
    await reply(`${LETTERS} z y x`, { maxTokens: 1 });
    const { text, usage } = await reply(LETTERS, { maxTokens: 4 });
    assert.equal(text, first.text);
    assert(usage.cachedTokens >= 0 && usage.cachedTokens <= usage.promptTokens);
  }),

  check('ends at a stop token, which is counted but not shown', [], async ({ reply, idOf, stopIds }) => {
    const stop = idOf(' o');
    const { text, cause, stoppedBy, usage } = await reply(LETTERS, { stopIds: [...stopIds, stop] });
    assert.deepEqual([text, cause, stoppedBy, usage.completionTokens], [' m n', 'stop', stop, 3]);
  }),

  check('ends at a stop string that spans tokens, and leaves it out', [], async ({ reply }) => {
    const { text, cause, stoppedBy } = await reply(LETTERS, { stop: ['never', 'n o'] });
    assert.deepEqual([text, cause, stoppedBy], [' m ', 'stop', 'n o']);
  }),

  check('gives back text that only began a stop string', [], async ({ reply }) => {
    const { text, cause } = await reply(LETTERS, { stop: ['m z', 'o p!'], maxTokens: 4 });
    assert.deepEqual([text, cause], [' m n o p', 'length']);
  }),

  check('is not swayed by hints', [], async ({ reply }) => {
    assert.match((await reply(NUMBERS, { hints: [' 12, 99, 98, 97', `${NUMBERS} 50, 51`] })).text, COUNTED);
  }),

  check('repeats a sample for a seed, and varies it between seeds', ['seed'], async ({ reply }) => {
    const sample = async (seed: number) => (await reply(STORY, { sampling: { temperature: 1.5, seed } })).text;
    // From the second request on, the prompt is equally cached.
    const other = await sample(1);
    const [first, again] = [await sample(2), await sample(2)];
    assert.equal(again, first);
    assert.notEqual(other, first);
  }),

  ...(['topK', 'topP', 'minP'] as const).map((setting) =>
    check(`keeps only the best token at the narrowest ${setting}`, [setting], async ({ reply }) => {
      const narrowest = { topK: 1, topP: 1e-6, minP: 1 }[setting];
      assert.match((await reply(NUMBERS, { sampling: { temperature: 2, [setting]: narrowest } })).text, COUNTED);
    }),
  ),

  check('adds a logit bias', ['logitBias'], async ({ reply, idOf }) => {
    const sampling = { temperature: 0, logitBias: { [idOf(' cat')]: 100 } };
    assert.equal((await reply(NUMBERS, { sampling, maxTokens: 2 })).text, ' cat cat');
  }),

  check('penalises repetition', ['repetitionPenalty'], async ({ reply }) => {
    const prompt = `red${' green blue red'.repeat(12)}`;
    const plain = await reply(prompt, { maxTokens: 3 });
    const penalised = await reply(prompt, { maxTokens: 3, sampling: { temperature: 0, repetitionPenalty: 10 } });
    assert.equal(plain.text, ' green blue red');
    assert.notEqual(penalised.text, plain.text);
  }),

  check("gives each token's log probability, and the likeliest others", ['logprobs'], async ({ reply }) => {
    const { logprobs } = await reply(LETTERS, { logprobs: 3, maxTokens: 3 });
    assert.equal(logprobs.length, 3);
    for (const { id, logprob, top } of logprobs) {
      const values = top.map((entry) => entry.logprob);
      assert.deepEqual([top.length, top[0]], [3, { id, logprob }]);
      assert.deepEqual(
        values,
        values.toSorted((a, b) => b - a),
      );
      assert(values.reduce((sum, value) => sum + Math.exp(value), 0) <= 1.001);
    }
  }),

  check('writes only what a grammar allows, and stops at its end', ['grammar'], async ({ reply }) => {
    const grammar: Grammar = { type: 'choice', options: [literal('purple rain'), literal('green tea')] };
    const { text, cause } = await reply(NUMBERS, { grammar, maxTokens: 20 });
    assert.match(text, /^(purple rain|green tea)$/);
    assert.equal(cause, 'stop');
  }),

  check('samples a value of a schema', ['grammar'], async ({ reply }) => {
    const properties = { colour: { enum: ['red', 'blue'] }, ripe: { type: 'boolean' } };
    const schema = { type: 'object', properties, required: ['colour', 'ripe'], additionalProperties: false };
    // With fixed spacing every value fits in maxTokens, whatever is drawn.
    const grammar: Grammar = { type: 'value', schema, syntax: { whitespace: 'spaced' } };
    const prompt = 'The colour of a berry (red or blue) and whether it is ripe (true or false), as JSON: ';
    const { text } = await reply(prompt, { grammar, sampling: { temperature: 1 }, maxTokens: 150 });
    const { colour, ripe, ...others } = JSON.parse(text);
    assert.deepEqual([['red', 'blue'].includes(colour), typeof ripe, others], [true, 'boolean', {}]);
  }),

  check('says length when a grammar is cut off', ['grammar'], async ({ reply }) => {
    const whole = 'one two three four five six seven eight';
    const { text, cause } = await reply(NUMBERS, { grammar: literal(whole), maxTokens: 3 });
    assert(text !== '' && text !== whole && whole.startsWith(text), text);
    assert.equal(cause, 'length');
  }),

  check('never splits a character between chunks', ['grammar'], async ({ reply }) => {
    const whole = '𓀀🦔ꙮ';
    const { text, chunks } = await reply(NUMBERS, { grammar: literal(whole), maxTokens: 20 });
    assert.equal(text, whole);
    assert(chunks.every((chunk) => chunk.isWellFormed()));
  }),

  check('spells markers out', ['grammar'], async ({ reply, tokenizer, stopIds }) => {
    const markers = [...tokenizer.vocabulary.markers].filter(([, { id }]) => !stopIds.includes(id));
    const [text] = markers.find(([, { special }]) => special) ?? markers[0] ?? ['<marker>'];
    const grammar: Grammar = { type: 'sequence', items: [literal('a'), { type: 'marker', text }, literal('b')] };
    assert.equal((await reply(NUMBERS, { grammar, maxTokens: 20 })).text, `a${text}b`);
  }),

  check('keeps concurrent replies apart', [], async ({ reply }) => {
    const replies = await Promise.all([NUMBERS, LETTERS, NUMBERS, LETTERS].map((prompt) => reply(prompt)));
    for (const [index, { text }] of replies.entries()) assert.match(text, index % 2 === 0 ? COUNTED : /^ m n o/);
  }),

  check('throws the reason of a signal that was aborted beforehand', [], async ({ engine, request }) => {
    const reason = new Error('Too late.');
    await assert.rejects(engineReply(engine, request(NUMBERS), AbortSignal.abort(reason)), (error) => error === reason);
  }),

  check('stops when aborted, and serves the next request', [], async ({ engine, request, reply }) => {
    const controller = new AbortController();
    const reason = new Error('Enough.');
    const read = async () => {
      for await (const event of engine.generate(request(NUMBERS, { maxTokens: 200 }), controller.signal)) {
        assert.notEqual(event.type, 'finish');
        if (event.type === 'chunk') controller.abort(reason);
      }
    };
    await assert.rejects(read, (error) => error === reason);
    await becomesIdle(engine);
    assert.match((await reply(NUMBERS)).text, COUNTED);
  }),

  check('counts a request while it runs, and stops when the reader leaves', [], async ({ engine, request }) => {
    for await (const event of engine.generate(request(NUMBERS, { maxTokens: 200 }), new AbortController().signal)) {
      if (event.type !== 'chunk') continue;
      assert.deepEqual(engine.load(), { running: 1, waiting: 0 });
      break;
    }
    await becomesIdle(engine);
  }),
];
