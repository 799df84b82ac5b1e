import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';

/** What a client saw of one streamed reply. */
export interface Turn {
  firstTokenMs: number;
  /** Between the words of the reply, each of which is one token. */
  gapsMs: number[];
  promptTokens: number;
  replyTokens: number;
}

/** A client that sends its whole history at each turn, and adds the reply and a tool's result to it. */
export class Agent {
  readonly #url: string;
  readonly #prose: string;
  /** The body without the end of its messages, kept as bytes so that the clients cost the shared cores little. */
  readonly #body: Buffer[];

  constructor(url: string, messages: object[], tools: object[], prose: string) {
    this.#url = `${url}/v1/chat/completions`;
    this.#prose = prose;
    const body = { stream: true, stream_options: { include_usage: true }, tools, messages };
    this.#body = [Buffer.from(JSON.stringify(body).slice(0, -2))];
  }

  /** Throws unless the prose and the call both arrive whole. */
  async turn(): Promise<Turn> {
    const times = [performance.now()];
    const sent = request(this.#url, { method: 'POST', headers: { 'content-type': 'application/json' } });
    const [response] = await once(sent.end(Buffer.concat([...this.#body, Buffer.from(']}')])), 'response');
    if (response.statusCode !== 200) throw new Error(`Tenon answered ${response.statusCode}: ${await text(response)}`);

    let content = '';
    let usage = { prompt_tokens: 0, completion_tokens: 0 };
    const call = { id: '', type: 'function', function: { name: '', arguments: '' } };
    const parser = createParser({
      onEvent({ data }) {
        const event = data === '[DONE]' ? {} : JSON.parse(data);
        assert.ifError(event.error);
        usage = event.usage ?? usage;
        const delta = event.choices?.[0]?.delta;
        if (delta?.content) times.push(performance.now());
        content += delta?.content ?? '';
        const part = delta?.tool_calls?.[0];
        call.id ||= part?.id ?? '';
        call.function.name += part?.function.name ?? '';
        call.function.arguments += part?.function.arguments ?? '';
      },
    });
    await once(
      response.setEncoding('utf8').on('data', (piece: string) => parser.feed(piece)),
      'end',
    );
    assert.equal(content.trim(), this.#prose);
    assert(JSON.parse(call.function.arguments).query);

    const added = [
      { role: 'assistant', content, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: `Nothing was found for ${call.id}.` },
    ];
    this.#body.push(Buffer.from(`,${JSON.stringify(added).slice(1, -1)}`));
    const [firstTokenMs = 0, ...gapsMs] = times.slice(1).map((time, index) => time - (times[index] ?? 0));
    return { firstTokenMs, gapsMs, promptTokens: usage.prompt_tokens, replyTokens: usage.completion_tokens };
  }
}
