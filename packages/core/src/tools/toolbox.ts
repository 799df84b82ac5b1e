import type { Tool, ToolSource } from '../contracts/tools.ts';
import { TenonError, type Warning } from '../errors.ts';
import { Validators } from '../schema/validators.ts';
import { usableTools } from './catalogue.ts';
import { checkHooks } from './checks.ts';
import type { ToolHooks } from './hooks.ts';
import type { GateSession } from './session.ts';
import { WaitingList } from './waiting-list.ts';

/** What a gate guards. */
export interface ToolboxOptions {
  /** Tools, and sources of tools such as an MCP bridge. */
  tools: readonly (Tool | ToolSource)[];
  hooks?: readonly ToolHooks[] | undefined;
  onWarning?: ((warning: Warning) => void) | undefined;
}

const isSource = (item: Tool | ToolSource): item is ToolSource => 'list' in item && !('execute' in item);

/** The parts of a gate that all of a runtime's runs share. */
export class Toolbox {
  readonly validators: Validators;
  readonly waiting = new WaitingList();
  readonly hooks: readonly ToolHooks[];
  readonly #options: ToolboxOptions;
  readonly #warned = new Set<string>();
  readonly #serversSeen = new Set<string>();

  /** `validators` may have compiled some of the tools' schemas already. */
  constructor(options: ToolboxOptions, validators = new Validators()) {
    if (!options?.tools) throw new TenonError('invalid_config', 'A gate needs a list of tools.', { param: 'tools' });
    this.validators = validators;
    this.hooks = options.hooks ?? [];
    this.hooks.forEach(checkHooks);
    this.#options = options;
  }

  /** Its part of a gate's session. Read it after `list`, which may have met new servers. */
  get shared(): Pick<GateSession, 'validators' | 'waiting' | 'hooks' | 'servers'> {
    const { validators, waiting, hooks } = this;
    const declared = this.#options.tools.filter(isSource).flatMap(({ servers = [] }) => servers);
    return { validators, waiting, hooks, servers: [...declared, ...this.#serversSeen] };
  }

  /** The usable tools as they are now, followed by `more`. */
  async list(more: readonly Tool[] = []): Promise<Tool[]> {
    const lists = await Promise.all(this.#options.tools.map((item) => (isSource(item) ? item.list() : [item])));
    // The user's own tools come first, so that a server cannot take one's name.
    const tools = [...lists.flat(), ...more].sort((a, b) => Number(Boolean(a.origin)) - Number(Boolean(b.origin)));
    for (const { origin } of tools) if (origin) this.#serversSeen.add(origin.server);
    return usableTools(tools, this.validators, (warning) => {
      if (!this.#warned.has(warning.message)) this.#options.onWarning?.(warning);
      this.#warned.add(warning.message);
    });
  }
}
