import type { ServerSettings } from '../config/settings.ts';
import type { Connection } from '../server/connection.ts';
import { within } from '../server/deadline.ts';
import { entriesOf, type ListName } from '../server/pages.ts';
import { readPromptEntry } from './entries.ts';
import type { McpPrompt } from './types.ts';

/** The tools wait for this, so a server that is slower is taken at its word. */
const LOOK_MS = 3000;
/** So many prompts fit in a tool's description, which spares the model a step. */
const MAX_NAMED_PROMPTS = 10;

/** What a server has beside tools. */
export interface Inventory {
  hasResources: boolean;
  /** `unlisted` stands for more than can be named, or for a list that did not come. */
  prompts: McpPrompt[] | 'unlisted';
}

/** Looks at the start of each list, since many SDKs declare resources and prompts for a server that has none. */
export async function takeInventory(connection: Connection, { key }: ServerSettings): Promise<Inventory> {
  const first = (list: ListName, count: number) =>
    within(LOOK_MS, connection.lost, async (signal) => {
      const entries: unknown[] = [];
      if (!connection.declares(list)) return entries;
      for await (const entry of entriesOf(list, connection.channel, signal, () => {})) {
        if (entries.push(entry) === count) break;
      }
      return entries;
    }).catch(() => undefined);
  const [resources, templates, prompts] = await Promise.all([
    first('resources', 1),
    first('resourceTemplates', 1),
    first('prompts', MAX_NAMED_PROMPTS + 1),
  ]);
  const areFew = prompts !== undefined && prompts.length <= MAX_NAMED_PROMPTS;
  return {
    hasResources: resources?.length !== 0 || templates?.length !== 0,
    prompts: areFew ? prompts.flatMap((entry) => readPromptEntry(entry, key)) : 'unlisted',
  };
}
