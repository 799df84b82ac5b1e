import type { ParserChoice } from '../chat/choose-parsers.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { ChatRequest, ChatSettings } from '../contracts/chat-request.ts';
import type { Warning } from '../errors.ts';
import { CONTRACT_VERSION, type Plugin, type Services } from '../host/plugin.ts';
import { CHAT_MODEL, ENGINE, PARSER_CHOICE, TOKEN_OPERATOR } from '../host/services.ts';
import { examine } from './diagnose.ts';
import { loadDialect, type TokenModel } from './dialect.ts';
import { planReply, promptText } from './prepare.ts';
import { reply } from './reply.ts';

type Options = ParserChoice & { defaults?: ChatSettings | undefined };

/** The default `ChatModel`: a template, a tokenizer, parsers and grammars around an engine that takes token ids. */
export function tokenModel(options: Options): Plugin {
  const { toolCallParser, reasoningParser } = options;
  return {
    name: 'token-model',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(PARSER_CHOICE, () => ({ toolCallParser, reasoningParser }));
      host.provide(CHAT_MODEL, (services) => assemble(services, options, host.warn));
    },
  };
}

async function assemble(services: Services, options: Options, warn: (warning: Warning) => void): Promise<ChatModel> {
  const [dialect, engine, operators] = await Promise.all([
    loadDialect(services, options),
    services.get(ENGINE),
    services.all(TOKEN_OPERATOR),
  ]);
  const diagnosis = examine(dialect, options.defaults ?? {}, !engine.unsupported.includes('grammar'));
  for (const { code, message, remedy } of diagnosis.findings) warn({ code, message: `${message} ${remedy}` });
  const listsTools = !diagnosis.findings.some(({ code }) => code === 'template_without_tools');
  const model: TokenModel = { ...dialect, engine, listsTools, operators };

  const { tokenizer } = model;
  const encode = (text: string, signal?: AbortSignal) => tokenizer.encodePrompt(text, signal);
  const promptIds = async (request: ChatRequest) => encode(planReply(request, model).prompt, request.signal);
  return {
    id: model.id,
    contextLength: engine.contextLength,
    unsupported: engine.unsupported.filter((feature) => feature !== 'grammar'),
    toolCallParser: diagnosis.toolCallParser,
    reasoningParser: diagnosis.reasoningParser,
    reply: (request) => reply(request, model),
    async render(request) {
      const ids = await promptIds(request);
      return { prompt: promptText(ids, tokenizer), promptTokens: ids.length };
    },
    countTokens: async (request) => (await promptIds(request)).length,
    tokens: { vocabulary: tokenizer.vocabulary, encode, promptIds },
    checkHealth: () => engine.checkHealth(),
    load: () => engine.load(),
  };
}
