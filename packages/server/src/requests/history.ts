import type { AssistantMessage, InputMessage, Message } from '@tenon/core';
import { ApiError } from '../http/errors.ts';
import type { Warnings } from '../warnings.ts';
import { argumentsOf, type ClientCall, objectText } from './calls.ts';
import { type Content, noteOn, textOf } from './content.ts';
import { quote } from './read-body.ts';
import type { Toolset } from './toolset.ts';

/**
 * Builds the conversation for the model from the turns of any API.
 *
 * A client sends its whole history each time, so a fault in the past would fail every later request. The past is
 * therefore mended, with a warning. Only the question itself must be readable.
 */
export class History {
  readonly #messages: Message[] = [];
  readonly #tools: Toolset;
  readonly #warnings: Warnings;
  /** The model's turn that thoughts, text and calls are being added to. */
  #turn: AssistantMessage | undefined;
  /** Where results take only text, clients send a tool's image in a user's message after them. */
  #followsResults = false;
  /** The first part of the latest question that the model cannot read. */
  #unreadable: { type: string; param: string } | undefined;

  constructor(tools: Toolset, warnings: Warnings) {
    this.#tools = tools;
    this.#warnings = warnings;
  }

  /** `param` is where the content stands in the body. */
  say(role: InputMessage['role'], content: Content, param: string, name?: string): void {
    if (role === 'user') {
      const index = this.#followsResults ? -1 : content.findIndex((part) => typeof part !== 'string');
      const part = content[index];
      this.#unreadable = typeof part === 'object' ? { type: part.given, param: `${param}[${index}].type` } : undefined;
    }
    this.#push({ role, content: this.#withNotes(content), name });
  }

  result(toolCallId: string, content: Content): void {
    this.#followsResults = true;
    this.#unreadable = undefined;
    this.#push({ role: 'tool', toolCallId, content: this.#withNotes(content) });
  }

  /** Without this, the thoughts, text and calls that follow one another are one turn. */
  startTurn(): AssistantMessage {
    const turn: AssistantMessage = { role: 'assistant', content: '' };
    this.#push(turn);
    this.#turn = turn;
    this.#followsResults = false;
    this.#unreadable = undefined;
    return turn;
  }

  think(text: string): void {
    if (!text) return;
    const turn = this.#turn ?? this.startTurn();
    turn.reasoning = joinLines(turn.reasoning, text);
  }

  /** A note here would teach the model to write such notes. */
  write(content: Content): void {
    for (const part of content) if (typeof part !== 'string') this.leaveOut(part.given);
    const turn = this.#turn ?? this.startTurn();
    turn.content = joinLines(turn.content, textOf(content));
  }

  call(call: ClientCall): void {
    const given = argumentsOf(call);
    const text = objectText(given);
    if (text !== given) {
      this.#warnings.add('invalid_past_call', 'The arguments of a past call are not a JSON object, and are quoted.');
    }
    const turn = this.#turn ?? this.startTurn();
    turn.toolCalls ??= [];
    turn.toolCalls.push({ id: call.id, name: this.#tools.labelOf(call), arguments: text });
  }

  leaveOut(type: string): void {
    this.#warnings.add('content_left_out', `Content of the type ${quote(type)} is left out of the conversation.`);
  }

  finish(): Message[] {
    if (!this.#unreadable) return this.#messages;
    const { type, param } = this.#unreadable;
    throw new ApiError(
      400,
      `Invalid \`${param}\`: ${quote(type)} is not supported. This server takes only text: leave the part out, or ` +
        'describe it in a text part.',
      param,
    );
  }

  #push(message: Message): void {
    this.#messages.push(message);
    this.#turn = undefined;
  }

  #withNotes(content: Content): string {
    const texts = content.map((part) => {
      if (typeof part === 'string') return part;
      this.leaveOut(part.given);
      return noteOn(part);
    });
    return texts.join('\n');
  }
}

function joinLines(before: string | undefined, text: string): string {
  return before && text ? `${before}\n${text}` : before || text;
}
