import { randomUUID } from 'node:crypto';
import {
  type ApprovalRequest,
  createValidator,
  type Decision,
  type JsonObject,
  lossInParsing,
  messageOf,
  type Runtime,
  TenonError,
  type Tool,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { Elicitation, ElicitationAnswer } from '@tenon/mcp-bridge';
import { z } from 'zod';
import type { Question } from './protocol.ts';

const DECISION = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('approve'), scope: z.enum(['once', 'run']).optional() }),
  z.strictObject({ type: z.literal('deny'), reason: z.string().optional() }),
  z.strictObject({ type: z.literal('edit'), text: z.string() }),
]);
const FIELD = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);
const FORM = z.strictObject({
  action: z.enum(['accept', 'decline', 'cancel']),
  content: z.record(z.string(), FIELD).optional(),
});

const refuse = (message: string) => new TenonError('invalid_request', message);

interface Waiting {
  question: Question;
  /** Rejects for an answer that cannot be used. */
  read(answer: unknown): Promise<unknown>;
  resolve(answer: never): void;
}

/** What waits for the person. Each question has an id that no other has had, and takes one answer. */
export class Questions {
  readonly #waiting = new Map<string, Waiting>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  list(): Question[] {
    return [...this.#waiting.values()].map(({ question }) => question);
  }

  approve(conversation: string, request: ApprovalRequest, signal: AbortSignal, runtime: Runtime): Promise<Decision> {
    return this.#ask({ id: randomUUID(), kind: 'approval', conversation, request }, signal, async (given) => {
      const answer = DECISION.parse(given);
      if (answer.type !== 'edit') return answer;
      const tool = (await runtime.tools()).find(({ name }) => name === request.name);
      return { type: 'edit', arguments: await checkedEdit(answer.text, request.arguments, tool) };
    });
  }

  elicit(request: Elicitation, signal: AbortSignal): Promise<ElicitationAnswer> {
    return this.#ask({ id: randomUUID(), kind: 'elicitation', request }, signal, async (given) => {
      const { action, content = {} } = FORM.parse(given);
      if (action !== 'accept' || request.mode === 'url') return { action };
      const fault = createValidator(request.schema)(content);
      if (fault) throw refuse(`The form is not valid: ${fault}.`);
      return { action, content };
    });
  }

  /** An answer that is not valid leaves the question waiting. */
  async answer(id: string, given: unknown): Promise<void> {
    const waiting = this.#waiting.get(id);
    const answer = await waiting?.read(given);
    if (!waiting || !this.#remove(id)) throw new TenonError('invalid_state', 'This has been answered or withdrawn.');
    waiting.resolve(answer as never);
  }

  #ask<Answer>(question: Question, signal: AbortSignal, read: (answer: unknown) => Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.#waiting.set(question.id, { question, read, resolve });
      signal.addEventListener('abort', () => this.#remove(question.id) && reject(signal.reason), { once: true });
      this.#changed();
    });
  }

  #remove(id: string): boolean {
    this.#changed();
    return this.#waiting.delete(id);
  }
}

/** The gate checks an edit too, but would tell only the model of a slip. */
async function checkedEdit(text: string, shown: JsonObject, tool: Tool | undefined): Promise<JsonObject> {
  let edit: unknown;
  try {
    edit = JSON.parse(text);
  } catch (error) {
    throw refuse(`The edit is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isObject(edit)) throw refuse('The edit must be a JSON object that holds all of the arguments.');
  const validate = createValidator(tool?.parameters ?? {});
  // What is shown of a tool that transforms its arguments need not fit its parameters.
  const fault = lossInParsing(text) ?? (validate(shown) ? undefined : validate(edit));
  if (fault) throw refuse(`The edit is not valid: ${fault}.`);
  return edit as JsonObject;
}
