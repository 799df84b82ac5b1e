import { createLauncher, createRuns } from './agent/runs.ts';
import { behindFront, type Front, replyEvents } from './chat/front.ts';
import { checkDefaults } from './chat/known-fields.ts';
import { checkOptions, type KnownOptions } from './check-options.ts';
import { bm25Ranking } from './choice/bm25.ts';
import { checkSelection } from './choice/options.ts';
import type { ChatModel } from './contracts/chat-model.ts';
import type { ChatRequest } from './contracts/chat-request.ts';
import { abortError, through } from './event-stream.ts';
import { HOST_OPTIONS, hostWith, type PluginHost } from './host/host.ts';
import {
  CHAT_MODEL,
  CHAT_OPERATOR,
  EMBEDDER,
  RUN_OPERATOR,
  TOOL_HOOKS,
  TOOL_RANKER,
  TOOL_SOURCE,
} from './host/services.ts';
import type { Runtime, RuntimeOptions } from './runtime-types.ts';
import { Validators } from './schema/validators.ts';
import { createSessions } from './sessions/session.ts';
import { tokenModel } from './token-model/token-model.ts';
import { usableTools } from './tools/catalogue.ts';
import { APPROVAL_OPTIONS, checkApproval } from './tools/checks.ts';
import { Toolbox } from './tools/toolbox.ts';

const KNOWN: KnownOptions<RuntimeOptions> = {
  ...HOST_OPTIONS,
  ...APPROVAL_OPTIONS,
  toolCallParser: true,
  reasoningParser: true,
  defaults: 'object',
  tools: 'array',
  toolSelection: true,
  signal: 'object',
};

/** Sets the plugins up, and resolves once the model is ready. If that fails, all that was started is ended. */
export async function createRuntime(options: RuntimeOptions): Promise<Runtime> {
  checkOptions('createRuntime()', options, KNOWN);
  checkDefaults(options.defaults);
  const { signal } = options;
  if (signal?.aborted) throw abortError(signal.reason);
  // Before the model, which may take minutes to fetch.
  checkApproval(options);
  checkSelection(options.toolSelection);
  const validators = new Validators();
  usableTools(options.tools ?? [], validators, () => {});
  const host = hostWith([tokenModel(options), bm25Ranking], options);
  signal?.addEventListener('abort', host.dispose);
  try {
    const runtime = await assemble(host, options, validators);
    signal?.throwIfAborted();
    return runtime;
  } catch (error) {
    await host.dispose();
    throw signal?.aborted ? abortError(signal.reason) : error;
  } finally {
    signal?.removeEventListener('abort', host.dispose);
  }
}

async function assemble(host: PluginHost, options: RuntimeOptions, validators: Validators): Promise<Runtime> {
  const [provided, sources, hooks, chatOperators, runOperators, ranker, embedder] = await Promise.all([
    host.get(CHAT_MODEL),
    host.all(TOOL_SOURCE),
    host.all(TOOL_HOOKS),
    host.all(CHAT_OPERATOR),
    host.all(RUN_OPERATOR),
    host.get(TOOL_RANKER),
    host.find(EMBEDDER),
  ]);
  const front: Front = { defaults: options.defaults, operators: chatOperators, signal: host.signal };
  const model = behindFront(provided, front);
  const toolbox = new Toolbox(
    { tools: [...(options.tools ?? []), ...sources], hooks, onWarning: host.warn },
    validators,
  );

  const launch = createLauncher({
    abilities(runId) {
      const using = (own: ChatModel, itsFront: Front = { ...front, defaults: undefined }) => ({
        model: behindFront(own, itsFront),
        chat: (request: ChatRequest) => replyEvents(own, itsFront, request, runId),
      });
      return { ...using(provided, front), using, toolbox, ranker };
    },
    options,
    signal: host.signal,
    operator: (runId) => through(runOperators.map((make) => make({ model: model.id, runId }))),
  });

  return {
    model,
    embedder,
    logger: host.logger,
    approvals: toolbox.waiting,
    chat: model.reply,
    ...createRuns(launch),
    session: createSessions(launch),
    render: model.render,
    tools: () => toolbox.list(),
    dispose: host.dispose,
  };
}
