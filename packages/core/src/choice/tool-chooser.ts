import { isOfSummary } from '../compaction/summary-messages.ts';
import type { ToolChoice } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import type { ToolRanker } from '../contracts/ranking.ts';
import type { Tool } from '../contracts/tools.ts';
import type { Warning } from '../errors.ts';
import { ruleNamesTool } from '../tools/tool-pattern.ts';
import { best, fittingTools, queryOf, type Rank } from './fitting-tools.ts';
import type { ToolSelection } from './options.ts';
import { queryIn, searchTool } from './search-tool.ts';

const DEFAULT_ABOVE = 20;
const DEFAULT_COUNT = 5;
/** A day's conversation may have used every tool, and a text may list them all. */
const MAX_CARRIED = 20;

/** Says which tools a step's prompt lists, in their order, out of the `total` that could be called. */
export interface ToolsOffered {
  type: 'tools-offered';
  names: string[];
  total: number;
}

/** What choosing needs of a run. */
export interface ChoosingRun {
  ranker: ToolRanker;
  options: { toolSelection?: ToolSelection | false | undefined };
  signal: AbortSignal;
  emit(event: ToolsOffered | { type: 'warning'; warning: Warning }): void;
}

/** A step's tools. A call to any of them goes to the gate. */
export interface Offer {
  listed: Tool[];
  unlisted: Tool[];
}

const choosers = new WeakMap<ChoosingRun, ToolChooser>();

/** The chooser that stays with a run. */
export function chooserOf(run: ChoosingRun): ToolChooser {
  const chooser = choosers.get(run) ?? new ToolChooser(run);
  choosers.set(run, chooser);
  return chooser;
}

/**
 * Chooses the tools for the steps of one run. Its list only grows, and at the end, so that the prefix cache holds. All
 * of it follows from the conversation, so a resumed run needs no stored state to get the same list.
 */
class ToolChooser {
  readonly #run: ChoosingRun;
  readonly #selection: ToolSelection;
  readonly #offered = new Set<string>();
  readonly #callsSeen = new Set<string>();
  /** The conversation up to the request that the run serves. */
  #opening: readonly Message[] | undefined;
  #chosenFrom: string | undefined;

  constructor(run: ChoosingRun) {
    const { toolSelection = {} } = run.options;
    this.#run = run;
    this.#selection = toolSelection || { above: Infinity };
  }

  /** These tools, after the search tool if they are too many to list. */
  withSearch(tools: readonly Tool[]): Tool[] {
    const search = this.#searchTool(tools);
    return search ? [search, ...tools] : [...tools];
  }

  /** Splits the tools that the program allows in a step into those that its prompt lists and the rest. */
  async offer(tools: readonly Tool[], messages: readonly Message[], toolChoice: ToolChoice = 'auto'): Promise<Offer> {
    const requestEnd = messages.findLastIndex(({ role }) => role === 'user') + 1;
    this.#opening ??= messages.slice(0, requestEnd || undefined);
    if (!this.#chooses(tools)) return { listed: [...tools], unlisted: [] };

    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    const catalogue = [...byName.keys()].join('\n');
    if (catalogue !== this.#chosenFrom) this.#add(await this.#firstChoice(tools, this.#opening));
    this.#chosenFrom = catalogue;
    if (typeof toolChoice === 'object') this.#add([toolChoice.name]);
    const search = this.#searchTool(tools);
    // A small model calls better when the tools that fit come first.
    if (search) this.#add([search.name]);
    for (const call of callsIn(messages.slice(requestEnd))) {
      if (this.#callsSeen.has(call.id)) continue;
      this.#callsSeen.add(call.id);
      // A name that the model made up says what it was looking for.
      const query = call.name === search?.name ? queryIn(call) : call.name;
      if (query) this.#add(await this.#find(query, tools));
    }

    // A search would use up a forced call.
    const isForced = toolChoice === 'required' || typeof toolChoice === 'object';
    if (search && !isForced) byName.set(search.name, search);
    const listed = [...this.#offered].flatMap((name) => byName.get(name) ?? []);
    // With no tool in its prompt, a model would not even know how to write a call.
    if (listed.length === 0) listed.push(...tools.slice(0, this.#count));
    this.#run.emit({ type: 'tools-offered', names: listed.map(({ name }) => name), total: tools.length });
    return { listed, unlisted: tools.filter((tool) => !listed.includes(tool)) };
  }

  get #count(): number {
    return this.#selection.count ?? DEFAULT_COUNT;
  }

  #chooses(tools: readonly Tool[]): boolean {
    return tools.length > (this.#selection.above ?? DEFAULT_ABOVE);
  }

  #add(names: readonly string[]): void {
    for (const name of names) this.#offered.add(name);
  }

  #searchTool(tools: readonly Tool[]): Tool | undefined {
    if (!this.#chooses(tools) || this.#selection.search === false) return undefined;
    return searchTool(tools, (query) => this.#find(query, tools));
  }

  async #firstChoice(tools: readonly Tool[], messages: readonly Message[]): Promise<string[]> {
    const all = new Set(tools.map(({ name }) => name));
    const used = new Set(
      callsIn(messages)
        .reverse()
        .flatMap(({ name }) => (all.has(name) ? name : [])),
    );
    const fitting = await fittingTools(messages, this.#rank(tools), this.#count);
    const carried = [...used].slice(0, MAX_CARRIED).sort();
    return [...this.#pinned(tools), ...carried, ...fitting, ...namedIn(messages, tools).slice(0, MAX_CARRIED)];
  }

  #pinned(tools: readonly Tool[]): string[] {
    return (this.#selection.pin ?? []).flatMap((pattern) => {
      // A pin allows nothing, so it takes every reading of a name, as a rule that asks does.
      const named = tools.filter((tool) => ruleNamesTool({ action: 'ask', tool: pattern }, tool, { tools }));
      if (named.length === 0 && this.#chosenFrom === undefined) {
        const message = `The pin ${JSON.stringify(pattern)} matches none of this step's tools.`;
        this.#run.emit({ type: 'warning', warning: { code: 'pin_unmatched', message } });
      }
      return named.map(({ name }) => name);
    });
  }

  async #find(query: string, tools: readonly Tool[]): Promise<string[]> {
    if (tools.some(({ name }) => name === query)) return [query];
    const [ranked = []] = await this.#rank(tools)([queryOf(query)]);
    return best(ranked, this.#count);
  }

  #rank(tools: readonly Tool[]): Rank {
    const definitions = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    return (queries) => this.#run.ranker.rank(queries, definitions, this.#run.signal);
  }
}

const callsIn = (messages: readonly Message[]) =>
  messages.flatMap((message) => (message.role === 'assistant' && !isOfSummary(message) && message.toolCalls) || []);

/** The tools that the instructions or the last request call by name. A name that is a plain word is left to the ranker. */
function namedIn(messages: readonly Message[], tools: readonly Tool[]): string[] {
  const texts = messages.filter(
    ({ role }, index) => ['system', 'developer'].includes(role) || index === messages.length - 1,
  );
  const words = new Set(texts.flatMap(({ content }) => content.match(/\w+(?:[-./]\w+)*/g) ?? []));
  const isNamed = (name = '') => words.has(name) && /.[-_./]|[a-z][A-Z]/.test(name);
  return tools.flatMap(({ name, origin }) => (isNamed(name) || isNamed(origin?.name) ? name : []));
}
