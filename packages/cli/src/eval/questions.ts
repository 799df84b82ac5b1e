import { type Message, TenonError, type ToolCall, type ToolDefinition } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { numberedLines, parseJson, readText, toolsIn } from '../files.ts';
import type { ExpectedCall } from './score.ts';

/** A conversation, the tools on offer, and the calls that should come next. */
export interface Question {
  id: string;
  messages: Message[];
  tools: ToolDefinition[];
  expect: ExpectedCall[];
}

const SHAPE =
  'Each line is {"messages": [...], "tools": [...], "expect": [{"name": ..., "arguments": {"key": [accepted values]}}]}.';

/** Reads a file of JSON lines, all of it before any question is asked. Messages and tools are in OpenAI's shapes. */
export async function readQuestions(path: string): Promise<Question[]> {
  const questions: Question[] = [];
  for await (const [number, line] of numberedLines(await readText(path))) {
    if (/^\s*(?:#|\/\/)/.test(line)) continue;
    const source = `line ${number} of ${path}`;
    const refuse = (fault: string): never => {
      throw new TenonError('invalid_config', `On ${source}, ${fault}.`, { remedy: SHAPE });
    };
    const value = parseJson(line, source);
    const { id, messages, tools, expect } = isObject(value) ? value : refuse('the question is not an object');
    if (!Array.isArray(messages) || messages.length === 0) return refuse('"messages" is not a list of messages');
    if (!Array.isArray(expect)) return refuse('"expect" is not a list of calls');
    const offered = toolsIn(tools ?? [], source);
    const calls = expect.map(
      (call, index) => expectedCall(call) ?? refuse(`expect[${index}] is not a name with lists of values`),
    );
    const unknown = calls.find((call) => !offered.some((tool) => tool.name === call.name));
    if (unknown) refuse(`a call to "${unknown.name}" is expected, but no tool has that name`);
    questions.push({
      id: typeof id === 'string' || typeof id === 'number' ? String(id) : `line ${number}`,
      messages: messages.map(
        (message, index) =>
          messageOf(message) ??
          refuse(
            `messages[${index}] needs text and the role system, developer, user, assistant or tool (with a tool_call_id)`,
          ),
      ),
      tools: offered,
      expect: calls,
    });
  }
  if (questions.length === 0) throw new TenonError('invalid_config', `${path} holds no questions.`, { remedy: SHAPE });
  return questions;
}

function expectedCall(value: unknown): ExpectedCall | undefined {
  if (!isObject(value) || typeof value.name !== 'string') return undefined;
  const members = value.arguments ?? {};
  const isLists = (object: object): object is ExpectedCall['arguments'] => Object.values(object).every(Array.isArray);
  return isObject(members) && isLists(members) ? { name: value.name, arguments: members } : undefined;
}

function messageOf(value: unknown): Message | undefined {
  if (!isObject(value)) return undefined;
  const { role, tool_call_id: toolCallId, tool_calls: calls } = value;
  const content = textOf(value.content ?? '');
  if (content === undefined) return undefined;
  if (role === 'system' || role === 'developer' || role === 'user') return { role, content };
  if (role === 'tool' && typeof toolCallId === 'string') return { role, content, toolCallId };
  if (role !== 'assistant') return undefined;
  const toolCalls = Array.isArray(calls) ? calls.map(callOf) : [];
  return toolCalls.every((call) => call !== undefined) ? { role, content, toolCalls } : undefined;
}

function textOf(content: unknown): string | undefined {
  const parts = Array.isArray(content) ? content.map((part) => (isObject(part) ? part.text : undefined)) : [content];
  return parts.every((part) => typeof part === 'string') ? parts.join('\n') : undefined;
}

function callOf(value: unknown): ToolCall | undefined {
  if (!isObject(value) || typeof value.id !== 'string' || !isObject(value.function)) return undefined;
  const { name, arguments: given = {} } = value.function;
  if (typeof name !== 'string') return undefined;
  return { id: value.id, name, arguments: typeof given === 'string' ? given : JSON.stringify(given) };
}
