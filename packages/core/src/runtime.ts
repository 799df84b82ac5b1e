import type { Observable } from 'rxjs';
import { createRuns } from './agent/runs.ts';
import { examine } from './chat/diagnose.ts';
import type { ChatEvent } from './chat/events.ts';
import { foldReply } from './chat/fold.ts';
import { generateReply } from './chat/generate-reply.ts';
import { loadDialect, type Model } from './chat/model.ts';
import { planReply } from './chat/prepare.ts';
import type { ChatRequest } from './chat/request.ts';
import { withDefaults } from './chat/settings.ts';
import { abortError, observe, shareEvents } from './event-stream.ts';
import { createHost, type PluginHost } from './host/host.ts';
import { CHAT_OPERATOR, ENGINE, RUN_OPERATOR, TOOL_HOOKS, TOOL_SOURCE } from './host/services.ts';
import type { Runtime, RuntimeOptions } from './runtime-types.ts';
import { Validators } from './schema/validators.ts';
import { usableTools } from './tools/catalogue.ts';
import { checkApproval } from './tools/checks.ts';
import { Toolbox } from './tools/toolbox.ts';

/** Sets the plugins up, and resolves once the model is ready. If that fails, all that was started is ended. */
export async function createRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { signal } = options;
  if (signal?.aborted) throw abortError(signal.reason);
  // Before the model, which may take minutes to fetch.
  checkApproval(options);
  usableTools(options.tools ?? [], new Validators(), () => {});
  const host = createHost(options);
  signal?.addEventListener('abort', host.dispose);
  try {
    const runtime = await assemble(host, options);
    signal?.throwIfAborted();
    return runtime;
  } catch (error) {
    await host.dispose();
    throw signal?.aborted ? abortError(signal.reason) : error;
  } finally {
    signal?.removeEventListener('abort', host.dispose);
  }
}

async function assemble(host: PluginHost, options: RuntimeOptions): Promise<Runtime> {
  const [dialect, engine, sources, hooks, chatOperators, runOperators] = await Promise.all([
    loadDialect(host, options),
    host.get(ENGINE),
    host.all(TOOL_SOURCE),
    host.all(TOOL_HOOKS),
    host.all(CHAT_OPERATOR),
    host.all(RUN_OPERATOR),
  ]);
  const diagnosis = examine(dialect, options.defaults ?? {}, !engine.unsupported.includes('grammar'));
  for (const { code, message, remedy } of diagnosis.findings) host.warn({ code, message: `${message} ${remedy}` });
  const listsTools = !diagnosis.findings.some(({ code }) => code === 'template_without_tools');
  const model: Model = { ...dialect, engine, listsTools };
  const toolbox = new Toolbox({ tools: [...(options.tools ?? []), ...sources], hooks, onWarning: host.warn });

  function replyEvents(given: ChatRequest, runId?: string): Observable<ChatEvent> {
    const request = withDefaults(given, options.defaults);
    const events = observe<ChatEvent>([request.signal, host.signal], (emit, signal) =>
      generateReply(request, model, emit, signal),
    );
    return events.pipe(through(chatOperators.map((make) => make({ model: model.id, request, runId }))));
  }

  async function promptIds(request: ChatRequest): Promise<number[]> {
    const { prompt } = planReply(withDefaults(request, options.defaults), model);
    return model.tokenizer.encodePrompt(prompt, request.signal);
  }

  const runs = createRuns({
    abilities: (runId) => ({
      chat: (request) => replyEvents(request, runId),
      promptIds,
      contextLength: engine.contextLength,
      toolbox,
    }),
    options,
    signal: host.signal,
    operator: (runId) => through(runOperators.map((make) => make({ model: model.id, runId }))),
  });

  return {
    model: { id: model.id, toolCallParser: diagnosis.toolCallParser, reasoningParser: diagnosis.reasoningParser },
    engine,
    tokenizer: model.tokenizer,
    logger: host.logger,
    approvals: toolbox.waiting,
    chat: (request) => shareEvents(replyEvents(request), foldReply, ({ type }) => type === 'finish'),
    ...runs,
    promptIds,
    tools: () => toolbox.list(),
    dispose: host.dispose,
  };
}

function through<Event>(operators: readonly ((events: Observable<Event>) => Observable<Event>)[]) {
  return (source: Observable<Event>) => operators.reduce((events, operator) => operator(events), source);
}
