import {
  type ApprovalRequest,
  type Approver,
  createValidator,
  type Decision,
  type JsonObject,
  messageOf,
  TenonError,
  type Tool,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { parseJson } from '../files.ts';
import type { Keyboard } from '../terminal/keyboard.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';
import { styled } from './transcript.ts';

/** A call with all of its arguments, which are never shortened where somebody is to decide on them. */
export function describeRequest({ name, origin, agents, arguments: args }: ApprovalRequest): string {
  const isEvident = !origin || (name === `${origin.server}__${origin.name}` && name.split('__').length === 2);
  const identity = isEvident ? '' : ` (${printableJson(origin.name)} of the server ${printableJson(origin.server)})`;
  const asker = agents ? ` (for ${printableLine(agents.join(' > '))})` : '';
  return `${styled('bold', printableLine(name))}${identity}${asker} ${printableJson(args, 2)}`;
}

/** Puts each call to the person at the terminal. The end of input denies. */
export function terminalApprover(keyboard: Keyboard, tools: () => Promise<readonly Tool[]>): Approver {
  async function ask(request: ApprovalRequest, signal: AbortSignal): Promise<Decision> {
    signal.throwIfAborted();
    console.error(`\n${styled('yellow', 'Approval needed:')} ${describeRequest(request)}`);
    while (true) {
      const choice = await keyboard.choose('Run it?', ['yes', 'no', 'edit', 'always in this run'], signal);
      if (choice === 'yes') return { type: 'approve' };
      if (choice === 'always in this run') return { type: 'approve', scope: 'run' };
      if (choice !== 'edit') {
        const reason = choice && (await keyboard.line('Reason for the model (optional): ', { signal }));
        return { type: 'deny', reason: reason?.trim() || undefined };
      }
      const edited = await edit(request, signal);
      if (edited) return { type: 'edit', arguments: edited };
    }
  }

  /** The gate checks an edit too, but would tell only the model of a slip, and the typing would be lost. */
  async function edit(request: ApprovalRequest, signal: AbortSignal): Promise<JsonObject | undefined> {
    const tool = (await tools()).find(({ name }) => name === request.name);
    // What is shown of a tool that parses its arguments need not fit its parameters.
    const schema = (!tool?.parse && tool?.parameters) || {};
    console.error('Edit the arguments and press Enter. An empty line goes back.');
    let text: string | undefined = printableJson(request.arguments);
    while (true) {
      text = await keyboard.line('Arguments: ', { signal, initial: text.replaceAll('\n', ' ') });
      if (!text?.trim()) return undefined;
      try {
        const edited = parseArguments(text);
        const fault = createValidator(schema)(edited);
        if (!fault) return edited;
        console.error(printableLine(`The edit is not valid: ${fault}.`));
      } catch (error) {
        console.error(printableLine(messageOf(error)));
      }
    }
  }

  return (request, signal) => keyboard.inTurn(() => ask(request, signal));
}

/** Arguments that a person typed. */
export function parseArguments(text: string): JsonObject {
  const value = parseJson(text, 'The edit');
  if (isObject(value)) return value as JsonObject;
  throw new TenonError('invalid_request', 'The edit must be a JSON object that holds all of the arguments.');
}
