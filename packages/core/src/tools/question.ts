import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { type Arguments, asShown, prepareArguments } from './arguments.ts';
import { definitionDigest, digestsFor } from './digests.ts';
import type { GateSession } from './session.ts';

/** What outlasts a process of a call that was put to a person, or that waits behind one. */
export interface Question {
  /** A digest of the tool. */
  definition: string;
  /** The arguments that were shown, and that will run. A state of format 1 has none. */
  shown?: JsonObject | undefined;
  /** A person's arguments, which have replaced the model's. */
  edit?: JsonObject | undefined;
  /** Who allowed a call that waits only for its turn. `rule` includes the default, and is decided again. */
  allowed?: 'rule' | 'person' | undefined;
}

/** A valid call, which could run. */
export interface Proposal {
  tool: Tool;
  args: Arguments;
  isEdited: boolean;
}

export function questionOf({ tool, args, isEdited }: Proposal, allowed?: Question['allowed']): Question {
  const edit = isEdited && { edit: args.input };
  return { definition: definitionDigest(tool), shown: args.shown, ...edit, ...(allowed && { allowed }) };
}

/** A call as it stands after its `earlier` question. `isChanged` says that it is no longer what was shown then. */
export async function propose(
  call: ToolCall,
  tool: Tool,
  earlier: Question | undefined,
  session: GateSession,
): Promise<(Proposal & { isChanged: boolean }) | { fault: string }> {
  const fresh = await prepareArguments(earlier?.edit ? JSON.stringify(earlier.edit) : call.arguments, tool, session);
  if ('fault' in fresh) return fresh;
  if (!earlier) return { tool, args: fresh, isEdited: false, isChanged: false };
  const isSameTool = digestsFor(tool, call.name).includes(earlier.definition);
  const args = isSameTool ? asShown(fresh, earlier.shown ?? fresh.shown) : undefined;
  return { tool, args: args ?? fresh, isEdited: Boolean(earlier.edit), isChanged: !args };
}
