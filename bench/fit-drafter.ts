// Fits the drafter's constants to what a model writes, and prints them: tsx bench/fit-drafter.ts QUESTIONS.jsonl [MODEL]
import { readFileSync } from 'node:fs';
import {
  CONTRACT_VERSION,
  createRuntime,
  ENGINE,
  type GenerateRequest,
  type Plugin,
  TOKENIZER,
  type Tokenizer,
} from '@tenon/core';
import { standard } from '@tenon/standard';
import { toolsIn } from '../packages/cli/src/files.ts';
import { predictorFor } from '../packages/engine/src/drafting/drafter.ts';
import { CUES, SOURCES, type Vote, weightOf } from '../packages/engine/src/drafting/votes.ts';

const [EPOCHS, RATE] = [30, 0.01];

/** The votes for one byte of a reply, and the byte that came. */
interface Poll {
  votes: Vote[];
  byte: number;
}

const [file = '', model] = process.argv.slice(2);
const polls: Poll[][] = [];

function pollsOf({ promptIds, hints = [] }: GenerateRequest, ids: number[], tokenizer: Tokenizer): Poll[] {
  const predictor = predictorFor(tokenizer, promptIds, hints);
  return ids.flatMap((id) =>
    Array.from(tokenizer.vocabulary.bytes(id), (byte, index) => {
      const votes = predictor.votes(index === 0);
      predictor.push(byte);
      return { votes, byte };
    }),
  );
}

const recorder: Plugin = {
  name: 'recorder',
  contract: CONTRACT_VERSION,
  setup: (host) =>
    host.wrap(ENGINE, async (inner, services) => {
      const [engine, tokenizer] = [await inner(), await services.get(TOKENIZER)];
      const generate = engine.generate.bind(engine);
      engine.generate = async function* (request, signal) {
        const ids: number[] = [];
        for await (const event of generate(request, signal)) {
          if (event.type === 'chunk') ids.push(...(event.ids ?? []));
          if (event.type === 'finish') polls.push(pollsOf(request, ids, tokenizer));
          yield event;
        }
      };
      return engine;
    }),
};

/** Gives the poll's loss, which is the negative log of the chance of the right byte, and moves the constants by `rate`. */
function learn({ votes, byte }: Poll, rate: number): number {
  const strongest = new Map<string, Vote>();
  for (const vote of votes) {
    const rival = strongest.get(`${vote.byte} ${vote.source}`);
    if (!rival || weightOf(vote) > weightOf(rival)) strongest.set(`${vote.byte} ${vote.source}`, vote);
  }
  const isGuessed = votes.some((vote) => vote.byte === byte);
  const weighed = [...strongest.values()].map((vote) => {
    return { ...vote, weight: weightOf(vote), isRight: isGuessed ? vote.byte === byte : vote.source === 'nothing' };
  });
  const sum = (some: typeof weighed) => some.reduce((total, { weight }) => total + weight, 0);
  const [total, right] = [sum(weighed), sum(weighed.filter(({ isRight }) => isRight))];
  for (const { source, length, cues, weight, isRight } of weighed) {
    const step = rate * weight * (Number(isRight) / right - 1 / total);
    if (source !== 'nothing') SOURCES[source].base += step;
    SOURCES[source].perLength += step * Math.log(length);
    for (const cue of cues) CUES[cue] += step;
  }
  return Math.log(total / right);
}

const runtime = await createRuntime({ plugins: [standard(model, { prefixCacheBytes: 0 }), recorder] });
for (const line of new TextDecoder()
  .decode(readFileSync(file))
  .split('\n')
  .filter((text) => text.trim())) {
  const { messages, tools = [] } = JSON.parse(line);
  await runtime.chat({ messages, tools: toolsIn(tools, file), maxTokens: 256 }).result();
}
await runtime.dispose();

const [fitted, heldOut] = [
  polls.filter((_, index) => index % 4).flat(),
  polls.filter((_, index) => index % 4 === 0).flat(),
];
const meanLoss = () => (heldOut.reduce((sum, poll) => sum + learn(poll, 0), 0) / heldOut.length).toFixed(4);
const before = meanLoss();
for (let epoch = 0; epoch < EPOCHS; epoch++) for (const poll of fitted) learn(poll, RATE / (1 + epoch));
console.log(
  JSON.stringify({ SOURCES, CUES }, (_, value) => (typeof value === 'number' ? Number(value.toFixed(1)) : value), 2),
);
console.log(`Loss for a byte of the replies that were held out: ${before} before, and ${meanLoss()} with these.`);
