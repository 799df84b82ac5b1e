import { randomUUID } from 'node:crypto';
import { filter, lastValueFrom, map, type Observable } from 'rxjs';
import type { RunEvent } from './agent/events.ts';
import { runAgent } from './agent/loop.ts';
import type { RunOptions } from './agent/options.ts';
import { type RunState, readRunState } from './agent/state.ts';
import { examine } from './chat/diagnose.ts';
import type { ChatEvent } from './chat/events.ts';
import { foldReply } from './chat/fold.ts';
import { generateReply } from './chat/generate-reply.ts';
import { loadDialect, type Model } from './chat/model.ts';
import { planReply } from './chat/prepare.ts';
import type { ChatRequest } from './chat/request.ts';
import { overlay, withDefaults } from './chat/settings.ts';
import type { Message } from './contracts/messages.ts';
import { abortError, observe, shareEvents } from './event-stream.ts';
import { createHost, type PluginHost } from './host/host.ts';
import { CHAT_OPERATOR, ENGINE, RUN_OPERATOR, TOOL_HOOKS, TOOL_SOURCE } from './host/services.ts';
import type { Run, Runtime, RuntimeOptions } from './runtime-types.ts';
import { Validators } from './schema/validators.ts';
import type { Decision } from './tools/approval.ts';
import { fileStore } from './tools/call-store.ts';
import { usableTools } from './tools/catalogue.ts';
import { Toolbox } from './tools/gate.ts';
import { checkApproval } from './tools/rules.ts';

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

  function startRun<Answer>(state: RunState, decisions: Readonly<Record<string, Decision>>, given: RunOptions) {
    const { approve, approvalTimeoutMs, hookTimeoutMs } = options;
    const runOptions: RunOptions = {
      ...overlay({ approve, approvalTimeoutMs, hookTimeoutMs }, withDefaults(given, options.defaults)),
      rules: [...(given.rules ?? []), ...(options.rules ?? [])],
    };
    const chat = (request: ChatRequest) => replyEvents(request, state.runId);
    const events = observe<RunEvent>([given.signal, host.signal], async (emit, signal) => {
      checkApproval(given);
      const { contextLength } = engine;
      const agent = { chat, promptIds, contextLength, toolbox, options: runOptions, state, signal, emit };
      emit({ type: 'done', result: await runAgent(agent, decisions) });
    }).pipe(through(runOperators.map((make) => make({ model: model.id, runId: state.runId }))));
    return shareEvents(events, foldRun, isDone) as Run<Answer>;
  }

  return {
    model: { id: model.id, toolCallParser: diagnosis.toolCallParser, reasoningParser: diagnosis.reasoningParser },
    engine,
    tokenizer: model.tokenizer,
    logger: host.logger,
    approvals: toolbox.waiting,
    chat: (request) => shareEvents(replyEvents(request), foldReply, ({ type }) => type === 'finish'),
    run: (input, given = {}) => startRun(newRun(input, given.system), {}, given),
    resume: (state, decisions, given = {}) =>
      startRun(readRunState(state), decisions, { ...given, store: given.store ?? fileStore() }),
    promptIds,
    tools: () => toolbox.list(),
    dispose: host.dispose,
  };
}

function newRun(input: string | readonly Message[], system: string | undefined): RunState {
  const messages: Message[] = typeof input === 'string' ? [{ role: 'user', content: input }] : [...input];
  const hasSystem = messages[0]?.role === 'system' && messages[0].content === system;
  return {
    format: 1,
    runId: randomUUID(),
    steps: 0,
    messages: system === undefined || hasSystem ? messages : [{ role: 'system', content: system }, ...messages],
    pending: [],
    usage: { promptTokens: 0, cachedTokens: 0, completionTokens: 0, reasoningTokens: 0 },
    retries: 0,
    failedCalls: [],
    gate: { approvedTools: [], uncertainCalls: [] },
  };
}

const isDone = (event: RunEvent) => event.type === 'done';

const foldRun = (events: Observable<RunEvent>) =>
  lastValueFrom(
    events.pipe(
      filter(isDone),
      map(({ result }) => result),
    ),
  );

function through<Event>(operators: readonly ((events: Observable<Event>) => Observable<Event>)[]) {
  return (source: Observable<Event>) => operators.reduce((events, operator) => operator(events), source);
}
