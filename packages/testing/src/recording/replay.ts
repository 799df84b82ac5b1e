import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  CHAT_MODEL,
  type ChatModel,
  type ChatRequest,
  CONTRACT_VERSION,
  checkOptions,
  type KnownOptions,
  type Plugin,
  TenonError,
} from '@tenon/core';
import { type Asked, askedOf, isShown, keyOf, type RecordedReply, type Recording, readRecording } from './format.ts';

/** How requests find their replies. */
export interface ReplayOptions {
  /**
   * `request`, the default, gives a reply only to the request that it was recorded for. `order` gives the replies in
   * turn whatever is asked, for tools whose results change from run to run.
   */
  match?: 'request' | 'order' | undefined;
}

const KNOWN: KnownOptions<ReplayOptions> = { match: ['request', 'order'] };

/** Answers from a file that `record` wrote, in place of the runtime's model, which is never started. */
export function replay(path: string, options: ReplayOptions = {}): Plugin {
  checkOptions('replay()', options, KNOWN);
  return {
    name: 'replay',
    contract: CONTRACT_VERSION,
    setup: (host) => host.wrap(CHAT_MODEL, async () => replayedModel(await readRecording(path), path, options)),
  };
}

function replayedModel({ header, replies, counts }: Recording, path: string, { match }: ReplayOptions): ChatModel {
  const { id, contextLength, unsupported } = header.model;
  const tokens = new Map(counts.map(({ key, tokens }) => [key, tokens]));
  const unused = replies.map((reply) => ({ key: keyOf(reply.request), reply }));
  const recorded = new Map(unused.map(({ key, reply }) => [key, reply]));

  /** The place among the unused replies of the one for this request. */
  function find(request: ChatRequest): { index: number; reply: RecordedReply } {
    const asked = askedOf(request);
    const key = keyOf(asked);
    const index = unused.findIndex((entry) => match === 'order' || entry.key === key);
    const [found, next] = [unused[index], unused[0]];
    if (found) return { index, reply: found.reply };
    const cause = next
      ? `It differs from the next one in ${difference(asked, next.reply.request)}.`
      : 'All are used up.';
    throw new TenonError('invalid_request', `${path} has no reply to this request. ${cause}`, {
      remedy: 'Record it again.',
    });
  }

  return {
    id,
    contextLength,
    unsupported,
    async *reply(request) {
      request.signal?.throwIfAborted();
      const { index, reply } = find(request);
      unused.splice(index, 1);
      const { events, error } = reply;
      for (const event of events.filter((event) => isShown(event, request))) {
        await setImmediate(undefined, { signal: request.signal });
        yield event;
      }
      if (error) throw new TenonError(error.code, error.message);
    },
    async render(request) {
      const key = keyOf(askedOf(request));
      const { events } = recorded.get(key) ?? find(request).reply;
      const prompt = events.find((event) => event.type === 'prompt')?.text ?? '';
      return { prompt, promptTokens: events.find((event) => event.type === 'start')?.promptTokens };
    },
    // A request that was never counted is left to fail as a reply, which says how it differs.
    ...(header.model.counts && { countTokens: async (request) => tokens.get(keyOf(askedOf(request))) ?? 0 }),
  };
}

/** The first place at which two requests differ. */
function difference(asked: Asked, recorded: Asked): string {
  const fields = Object.keys({ ...asked, ...recorded }) as (keyof Asked)[];
  const field = fields.find((name) => !isDeepStrictEqual(asked[name], recorded[name])) ?? 'the order of some keys';
  if (field !== 'messages') return field;
  const index = asked.messages.findIndex((message, index) => !isDeepStrictEqual(message, recorded.messages[index]));
  return index < 0 ? 'the number of messages' : `messages[${index}]`;
}
