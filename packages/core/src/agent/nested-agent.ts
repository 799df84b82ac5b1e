import { chatSettingsOf } from '../chat/known-fields.ts';
import { overlay, withDefaults } from '../chat/settings.ts';
import type { ToolCall } from '../contracts/messages.ts';
import type { Tool, ToolResult } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import { isSubAgent, type Nesting, type Suspended } from '../tools/sub-agents.ts';
import { ruleNamesTool } from '../tools/tool-pattern.ts';
import type { Agent } from './agent.ts';
import type { RunEvent } from './events.ts';
import type { RunOptions } from './options.ts';
import { addUsage, type InnerState, innerStateOf } from './state.ts';
import type { SubAgent } from './sub-agent.ts';

/** Each level multiplies the replies that one task can cost by its `maxSteps`. */
const DEFAULT_MAX_DEPTH = 3;

const GAVE_UP = {
  'step-limit': 'it reached its limit of steps',
  'retry-limit': 'its replies could not be used',
  repeating: 'it kept repeating a call that failed or was denied',
  length: 'its reply was cut off',
};

/** A call to a sub-agent, with its name in the store. */
export interface Delegation {
  call: ToolCall;
  key: string;
  agent: SubAgent;
}

/** A sub-agent as a part of its parent's run: one id, one store, one gate and one memory of approvals. */
export function nestedAgent(parent: Agent, { call, key, agent }: Delegation, inner: InnerState): Agent {
  const { journal, nesting: outer } = parent;
  const nesting: Nesting = {
    agents: [...(outer?.agents ?? []), call.name],
    rules: [...(outer?.rules ?? []), agent.rules ?? []],
    keyPrefix: `${key}/`,
    outerTools: [],
  };
  // Whoever answers questions or shows warnings need not know of sub-agents.
  const emit = (event: RunEvent) =>
    parent.emit(
      event.type === 'approval-request' || event.type === 'warning'
        ? event
        : { type: 'sub-agent', id: call.id, name: call.name, event },
    );
  return {
    ...parent,
    ...(agent.model && parent.using(agent.model)),
    toolbox: toolboxOf(parent, agent, nesting),
    options: optionsOf(parent.options, agent),
    state: { ...parent.state, ...innerStateOf(inner) },
    journal: journal?.nested(),
    nesting,
    emit,
  };
}

function optionsOf(parent: RunOptions, { options, model }: SubAgent): RunOptions {
  const { rules, approve, approvalTimeoutMs, hookTimeoutMs, store, maxDepth, toolSelection, compaction } = parent;
  const inherited = { compaction, toolSelection: toolSelection && { ...toolSelection, pin: undefined } };
  const own = overlay(inherited, withDefaults(options, model ? {} : chatSettingsOf(parent)));
  return { ...own, rules, approve, approvalTimeoutMs, hookTimeoutMs, store, maxDepth };
}

function toolboxOf(parent: Agent, { own, patterns }: SubAgent, nesting: Nesting): Agent['toolbox'] {
  const { toolbox, options } = parent;
  const mayNest = nesting.agents.length < (options.maxDepth ?? DEFAULT_MAX_DEPTH);
  const warned = new Set<string>();
  function named(pattern: string, tools: Tool[]): Tool[] {
    const neighbours = { tools, servers: toolbox.shared.servers };
    const found = tools.filter((tool) => ruleNamesTool({ action: 'allow', tool: pattern }, tool, neighbours));
    if (found.length === 0 && !warned.has(pattern)) {
      warned.add(pattern);
      const message = `The sub-agent "${nesting.agents.at(-1)}" names "${pattern}", and its parent has no such tool.`;
      parent.emit({ type: 'warning', warning: { code: 'tool_unmatched', message } });
    }
    return found;
  }
  return {
    validators: toolbox.validators,
    get shared() {
      return toolbox.shared;
    },
    async list() {
      const outer = await toolbox.list(options.tools);
      nesting.outerTools = [...(parent.nesting?.outerTools ?? []), ...outer];
      const wanted = new Set(patterns.flatMap((pattern) => named(pattern, outer)));
      const taken = outer.filter((tool) => wanted.has(tool) && !own.some(({ name }) => name === tool.name));
      return [...own, ...taken].filter((tool) => mayNest || !isSubAgent(tool));
    },
  };
}

/** Runs a sub-agent to its answer or its next pause, after `settle` has taken up the calls at which it had paused. */
export async function runNested(
  parent: Agent,
  child: Agent,
  settle?: () => Promise<ApprovalRequest[]>,
): Promise<ToolResult | Suspended> {
  const { state } = child;
  const counted = { ...state.usage };
  try {
    const result = await parent.run(child, settle);
    if (result.status === 'paused') return { waiting: result.waiting, inner: innerStateOf(state) };
    child.emit({ type: 'done', result });
    if (result.status === 'done') return { content: result.text.trim() || 'The agent ended with no answer.' };
    return failure(GAVE_UP[result.status], state);
  } catch (error) {
    parent.signal.throwIfAborted();
    return failure(messageOf(error).replace(/\.$/, ''), state);
  } finally {
    addUsage(parent.state.usage, state.usage);
    addUsage(parent.state.usage, counted, -1);
  }
}

/** The parent's model must know what was done, or it would have it done again. */
function failure(cause: string, { messages }: InnerState): ToolResult {
  const results = new Map(messages.flatMap((each) => (each.role === 'tool' ? [[each.toolCallId, each.content]] : [])));
  const calls = messages.flatMap((each) => (each.role === 'assistant' && each.toolCalls) || []);
  const lines = calls.map(
    ({ id, name, arguments: args }) => `${name} ${args}: ${results.get(id) ?? 'It may have run.'}`,
  );
  const account = lines.length > 0 ? ['It had made these calls.', ...lines].join('\n') : 'It had made no call.';
  return { content: `The agent did not finish: ${cause}. ${account}`, isError: true };
}
