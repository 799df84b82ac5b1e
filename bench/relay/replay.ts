// The replaying vLLM, in a process of its own. It tells its parent its URL, and is told the tokens a second: 0 is unpaced.
import { checkpoint } from '@tenon/checkpoint';
import { createHost, GENERATION_DEFAULTS, TOKENIZER } from '@tenon/core';
import { type Exchange, startReplayServer } from '../../support/replay-server.ts';

const [model = '', text = ''] = process.argv.slice(2);
const host = createHost({ plugins: [checkpoint(model)] });
const tokenizer = await host.get(TOKENIZER);
const [endToken = 0] = (await host.get(GENERATION_DEFAULTS)).stopIds;
const ids = tokenizer.encode(text);
let rate = 0;

function pace({ eventsOf, response, send }: Exchange): void {
  const events = eventsOf(ids).values();
  const timer = setInterval(() => {
    const { done, value } = events.next();
    if (done) response.end();
    else send(value);
  }, 1000 / rate);
  response.on('close', () => clearInterval(timer));
}

const reply = (exchange: Exchange) => (rate === 0 ? exchange.play(ids) : pace(exchange));
const server = await startReplayServer({ server: 'vllm', tokenizer, endToken, contextLength: 2 ** 20 }, { reply });
process.on('disconnect', server.close).on('message', (given: number) => {
  rate = given;
  process.send?.('set');
});
process.send?.(server.url);
