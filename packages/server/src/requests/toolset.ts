import type { ChatRequest, ToolCall, ToolDefinition } from '@tenon/core';
import { malformed } from '../http/errors.ts';
import { type ClientCall, customInputOf, type ToolKind, type ToolName } from './calls.ts';
import { quote } from './read-body.ts';

/** A tool of any API that the client runs itself, as a function. */
export interface ClientTool extends ToolName {
  kind: ToolKind;
  definition: Omit<ToolDefinition, 'name'>;
  /** Where it stands in the body. */
  param: string;
}

/** A `tool_choice` of any API. */
export type Choice = 'none' | 'auto' | 'required' | ToolName | { mode: 'auto' | 'required'; tools: ToolName[] };

/** OpenAI's name for the namespace of the tools that have none. */
const DEFAULT_NAMESPACE = 'functions';
/** Leaves room for a number, within the 128 characters that a tool's name may have. */
const MAX_JOINED_LENGTH = 120;

/** The tools of one request. The model sees a flat list of functions, each under a label. */
export class Toolset {
  /** What the model is offered. Tools that the choice does not allow are left out. */
  readonly offer: Pick<ChatRequest, 'tools' | 'toolChoice'>;
  /** Where each tool of the offer stands in the body. */
  readonly params: readonly string[];
  readonly #byLabel = new Map<string, ClientTool>();
  readonly #labels = new Map<string, string>();

  constructor(tools: readonly ClientTool[], choice: Choice | undefined) {
    for (const tool of tools) if (!namespaceOf(tool)) this.#label(tool, tool.name);
    for (const tool of tools) {
      const label = joinedName(tool);
      this.#label(tool, this.#byLabel.has(label) ? `${label}_${this.#byLabel.size}` : label);
    }
    // A choice has no field for the namespace, and some clients drop that of a past call.
    for (const tool of tools) {
      const bare = keyOf({ name: tool.name });
      if (!this.#labels.has(bare)) this.#labels.set(bare, this.labelOf(tool));
    }

    const allowed = typeof choice === 'object' && 'mode' in choice ? this.#allowed(choice.tools) : undefined;
    const offered = tools.filter((tool) => allowed?.has(this.labelOf(tool)) ?? true);
    const toolChoice =
      typeof choice !== 'object' ? choice : 'mode' in choice ? choice.mode : { name: this.labelOf(choice) };
    this.params = offered.map(({ param }) => param);
    this.offer =
      offered.length > 0
        ? { tools: offered.map((tool) => ({ name: this.labelOf(tool), ...tool.definition })), toolChoice }
        : { toolChoice: toolChoice === 'auto' || toolChoice === 'none' ? undefined : toolChoice };
  }

  /** A past call may be to a tool that is no longer there. */
  labelOf(tool: ToolName): string {
    return this.#labels.get(keyOf(tool)) ?? joinedName(tool);
  }

  /** A call of the model in the client's terms. A call to no known tool stays as it was written. */
  clientCall({ id, name: label, arguments: text }: ToolCall): ClientCall {
    const { kind = 'function', name = label, namespace } = this.#byLabel.get(label) ?? {};
    return { kind, id, name, namespace, text: kind === 'custom' ? customInputOf(text) : text };
  }

  /** A tool that is given twice gets one label, which the runtime refuses. */
  #label(tool: ClientTool, label: string): void {
    if (this.#labels.has(keyOf(tool))) return;
    this.#labels.set(keyOf(tool), label);
    this.#byLabel.set(label, tool);
  }

  #allowed(names: readonly ToolName[]): Set<string> {
    const stranger = names.find((name) => !this.#labels.has(keyOf(name)));
    if (!stranger) return new Set(names.map((name) => this.labelOf(name)));
    throw malformed(`\`tool_choice\` allows ${quote(stranger.name)}, which is not among the tools.`, 'tool_choice');
  }
}

/** Equal for two names of one tool. */
export function keyOf(tool: ToolName): string {
  return JSON.stringify([namespaceOf(tool), tool.name]);
}

function namespaceOf({ namespace }: ToolName): string {
  return namespace === DEFAULT_NAMESPACE ? '' : (namespace ?? '');
}

/** Codex ends some namespaces with the separator. */
function joinedName(tool: ToolName): string {
  const namespace = namespaceOf(tool).replace(/__$/, '');
  return namespace ? `${namespace}__${tool.name}`.slice(-MAX_JOINED_LENGTH) : tool.name;
}
