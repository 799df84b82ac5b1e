import { setImmediate } from 'node:timers/promises';
import {
  CHAT_TEMPLATE,
  type ChatTemplate,
  checkOptions,
  ENGINE,
  type Engine,
  type EngineEvent,
  type EngineFeature,
  GENERATION_DEFAULTS,
  type GenerateRequest,
  MODEL_FILES,
  type ModelFiles,
  type Plugin,
  RawJson,
  TenonError,
  TOKENIZER,
  type Tokenizer,
} from '@tenon/core';
import { byteTokenizer } from './byte-tokenizer.ts';

/** A request as the scripted engine got it, with the prompt as text. */
export interface ScriptedRequest extends GenerateRequest {
  prompt: string;
  signal: AbortSignal;
}

/** The raw text of a reply, or its pieces as they come. An error is thrown in place of a reply. */
export type ScriptedReply = string | AsyncIterable<string> | Error;

/** The replies in turn, or a function that makes each. `index` counts requests from 0. */
export type Script =
  readonly ScriptedReply[] | ((request: ScriptedRequest, index: number) => ScriptedReply | Promise<ScriptedReply>);

/** What the scripted engine claims about itself. */
export interface ScriptedOptions {
  /** The default is 32,768. */
  contextLength?: number | undefined;
  unsupported?: readonly EngineFeature[] | undefined;
}

/** A plugin that also keeps what it was asked. */
export interface ScriptedPlugin extends Plugin {
  readonly requests: readonly ScriptedRequest[];
}

/**
 * An engine that plays a script, a token at a time, beside any tokenizer and template. It honours `maxTokens`, stop
 * tokens and stop strings. It does not enforce grammars, so that a script can misbehave.
 */
export function scriptedEngine(script: Script, options: ScriptedOptions = {}): ScriptedPlugin {
  checkOptions('a scripted engine', options, { contextLength: 'number', unsupported: 'array' });
  const requests: ScriptedRequest[] = [];
  return {
    name: 'scripted-engine',
    contract: 1,
    requests,
    setup: (host) =>
      host.provide(ENGINE, async (services) => createEngine(script, options, await services.get(TOKENIZER), requests)),
  };
}

/** {@link scriptedEngine} with a tokenizer of one token a byte and a ChatML template in hermes format: no files at all. */
export function scriptedModel(script: Script, options: ScriptedOptions = {}): ScriptedPlugin {
  const engine = scriptedEngine(script, options);
  return {
    ...engine,
    name: 'scripted-model',
    setup(host) {
      const tokenizer = byteTokenizer(['<|im_start|>', '<|im_end|>'], MARKERS);
      host.provide(MODEL_FILES, () => NO_FILES);
      host.provide(TOKENIZER, () => tokenizer);
      host.provide(CHAT_TEMPLATE, () => CHATML);
      host.provide(GENERATION_DEFAULTS, () => ({ stopIds: tokenizer.encode('<|im_end|>'), sampling: {} }));
      engine.setup(host);
    },
  };
}

const NO_FILES: ModelFiles = {
  id: 'scripted',
  list: async () => [],
  json: async () => undefined,
  path: (name) => Promise.reject(new TenonError('model_not_found', `The scripted model has no file ${name}.`)),
};

const MARKERS = ['tool_call', 'tool_response', 'think'].flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
const CALL_FORMAT = '<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>';

const CHATML: ChatTemplate = {
  source: `{{ tools }} {{ message.tool_calls }} ${CALL_FORMAT} <tool_response>`,
  render({ messages, tools, variables }) {
    const turn = (role: string, text: string) => `<|im_start|>${role}\n${text}<|im_end|>\n`;
    const turns = messages.map(({ role, content, tool_calls: calls = [] }) => {
      if (role === 'tool') return turn('user', `<tool_response>\n${content}\n</tool_response>`);
      const written = calls.map(({ function: { name, arguments: args } }) => {
        return `<tool_call>\n{"name": "${name}", "arguments": ${RawJson.isInstance(args) ? args.text : args}}\n</tool_call>`;
      });
      return turn(role, [content, ...written].filter(Boolean).join('\n'));
    });
    const offer = tools.length > 0 ? turn('system', `${JSON.stringify(tools)}\n${CALL_FORMAT}`) : '';
    return offer + turns.join('') + (variables.add_generation_prompt ? '<|im_start|>assistant\n' : '');
  },
};

function createEngine(
  script: Script,
  options: ScriptedOptions,
  tokenizer: Tokenizer,
  requests: ScriptedRequest[],
): Engine {
  let running = 0;
  return {
    contextLength: options.contextLength ?? 32_768,
    unsupported: options.unsupported ?? [],
    load: () => ({ running, waiting: 0 }),
    checkHealth: async () => {},
    async *generate(given, signal) {
      const decoder = tokenizer.createDecoder();
      const request = {
        ...given,
        signal,
        prompt: given.promptIds.map((id) => decoder.push(id)).join('') + decoder.end(),
      };
      const index = requests.push(request) - 1;
      running++;
      try {
        const reply = typeof script === 'function' ? await script(request, index) : script[index];
        if (reply === undefined) throw new TenonError('engine_failed', `The script has no reply number ${index + 1}.`);
        if (reply instanceof Error) throw reply;
        yield { type: 'accepted', warnings: [] };
        yield* play(typeof reply === 'string' ? [reply] : reply, request, tokenizer);
      } finally {
        running--;
      }
    },
  };
}

async function* play(
  pieces: Iterable<string> | AsyncIterable<string>,
  request: ScriptedRequest,
  tokenizer: Tokenizer,
): AsyncGenerator<EngineEvent> {
  const decoder = tokenizer.createDecoder();
  const usage = { promptTokens: request.promptIds.length, cachedTokens: 0, completionTokens: 0 };
  for await (const piece of pieces) {
    const [stoppedBy] = (request.stop ?? [])
      .filter((stop) => piece.includes(stop))
      .sort((a, b) => piece.indexOf(a) - piece.indexOf(b));
    for (const id of tokenizer.encode(stoppedBy ? piece.slice(0, piece.indexOf(stoppedBy)) : piece)) {
      await setImmediate();
      request.signal.throwIfAborted();
      if (usage.completionTokens === request.maxTokens) return yield { type: 'finish', cause: 'length', usage };
      usage.completionTokens++;
      if (request.stopIds.includes(id)) return yield { type: 'finish', cause: 'stop', stoppedBy: id, usage };
      // A scripted token is certain.
      const top = request.logprobs ? [{ id, logprob: 0 }] : [];
      const logprobs = request.logprobs === undefined ? undefined : [{ id, logprob: 0, top }];
      yield { type: 'chunk', text: decoder.push(id), ids: [id], logprobs };
    }
    if (stoppedBy) return yield { type: 'finish', cause: 'stop', stoppedBy, usage };
  }
  yield { type: 'finish', cause: 'stop', usage };
}
