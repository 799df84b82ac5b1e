import type { MessagePort } from 'node:worker_threads';
import { messageOf, TenonError } from '@tenon/core';
import { findAdapter, tryAdapter } from '../choosing/adapter-trial.ts';
import { openDecoder } from '../decoders/built-decoder.ts';
import type { Decoder } from '../decoders/decoder.ts';
import { openExport } from '../decoders/exported-decoder.ts';
import type { PassEntry } from '../forward.ts';
import { openWeights } from '../weights/prepared.ts';
import { createHand } from '../weights/preparing/hand.ts';
import type { Answer, Call, Calls } from './protocol.ts';

/** Answers the calls that arrive on a port, one at a time, and closes it after `close`. */
export function serve(port: MessagePort): void {
  const send = (answer: Answer, transfer: ArrayBuffer[] = []) => port.postMessage(answer, transfer);
  const calls = implementCalls();
  let queue = Promise.resolve();
  port.on('message', ({ name, parameters }: Call) => {
    queue = queue.then(async () => {
      try {
        const value: unknown = await Reflect.apply(calls[name], undefined, parameters);
        send({ type: 'result', value }, Array.isArray(value) ? [...new Set(value.map(({ buffer }) => buffer))] : []);
      } catch (error) {
        send(describeError(error));
      }
      if (name === 'close') port.close();
    });
  });
}

function implementCalls(): Calls {
  const hand = createHand();
  let opened: Decoder | undefined;
  const decoder = () => {
    if (!opened) throw new Error('no model is open');
    return opened;
  };
  return {
    ...hand,
    findAdapter,
    tryAdapter,
    async open(source, threads, placement) {
      opened =
        source.kind === 'export'
          ? await openExport(source, threads)
          : await openDecoder(await openWeights(source), threads, placement);
      return opened.facts;
    },
    async pass(entries) {
      for (const entry of entries) checkEntry(decoder(), entry);
      return decoder().pass(entries);
    },
    async fork(from, to, length, snapshot) {
      if (length > decoder().lengthOf(from)) throw new Error(`sequence ${from} does not hold ${length} tokens`);
      decoder().fork(from, to, length, snapshot);
    },
    snapshot: async (sequence, snapshot) => decoder().snapshot(sequence, snapshot),
    save: async (sequence) => decoder().save?.(sequence) ?? [],
    restore: async (...parameters) => decoder().restore?.(...parameters),
    release: async (id) => decoder().release(id),
    async close() {
      await hand.close();
      await opened?.close();
    },
  };
}

/** Each of these would give wrong logits and no error. */
function checkEntry(decoder: Decoder, { sequence, position, tokens, rows }: PassEntry): void {
  const { vocabularySize } = decoder.facts;
  const stranger = tokens.find((token) => !Number.isInteger(token) || token < 0 || token >= vocabularySize);
  if (stranger !== undefined) {
    throw new TenonError(
      'invalid_request',
      `Token ${stranger} is outside the model's vocabulary of ${vocabularySize}.`,
    );
  }
  if (position > decoder.lengthOf(sequence)) throw new Error(`sequence ${sequence} does not hold ${position} tokens`);
  if (rows > tokens.length) throw new Error(`${rows} rows were asked of ${tokens.length} tokens`);
}

function describeError(error: unknown): Answer {
  if (!TenonError.isInstance(error)) {
    return {
      type: 'error',
      code: 'engine_failed',
      message: `The engine failed: ${messageOf(error)}`,
      remedy: undefined,
    };
  }
  const { code, message, remedy } = error;
  // The remedy is appended again when the error is rebuilt.
  return { type: 'error', code, message: remedy ? message.slice(0, -remedy.length - 1) : message, remedy };
}
