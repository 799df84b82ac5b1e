import { randomUUID } from 'node:crypto';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { TemplateInput, TemplateMessage, TemplateTool, Tokenizer } from '../contracts/checkpoint.ts';
import type { JsonObject, Message, ToolDefinition } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { mapStrings, RawJson } from '../json.ts';
import { mapTextStrings } from '../json-text.ts';
import type { Dialect } from './dialect.ts';

type Shield = Tokenizer['shield'];

/** The prompt's text, in which marker text from users and tools is shielded. */
export function renderPrompt(request: ChatRequest, dialect: Dialect): string {
  const shield: Shield =
    request.shieldMarkers === false ? (text) => text : (text, markers) => dialect.tokenizer.shield(text, markers);
  const hidesTools = request.toolChoice === 'none' && !request.keepToolsInPrompt;
  const input: TemplateInput = {
    messages: templateMessages(request.messages, shield, dialect.template.source.includes('developer')),
    tools: hidesTools ? [] : (request.tools ?? []).map((tool) => templateTool(tool, shield)),
    variables: { add_generation_prompt: !request.continueFinalMessage, ...request.templateVariables },
  };
  const render = () => dialect.template.render(dialect.fitHistory(input));
  const last = input.messages.at(-1);
  if (!request.continueFinalMessage || !last) return render();

  // Templates close the last turn, so its end is marked and the prompt is cut there.
  const mark = randomUUID();
  last.content += mark;
  const [prompt = '', rest] = render().split(mark);
  if (rest !== undefined) return prompt;
  throw new TenonError('template_error', 'The chat template does not print the last message, so it cannot go on.', {
    param: 'continueFinalMessage',
  });
}

/** A conversation in the shape that nearly every template can render. */
function templateMessages(messages: readonly Message[], shield: Shield, hasDeveloperRole: boolean): TemplateMessage[] {
  const toolNames = new Map<string, string>();
  const shaped: TemplateMessage[] = [];
  for (const message of resultsInCallOrder(messages)) {
    if (message.role === 'assistant') {
      // The model wrote this, so `<think>` and the like are its own. It could also have copied what closes a turn.
      const turn: TemplateMessage = { role: 'assistant', content: shield(message.content, 'special') };
      if (message.reasoning) turn.reasoning = turn.reasoning_content = shield(message.reasoning);
      if (message.toolCalls?.length) {
        turn.tool_calls = message.toolCalls.map(({ id, name, arguments: text }) => {
          toolNames.set(id, shield(name));
          const args = new RawJson(['', 'null'].includes(text.trim()) ? '{}' : mapTextStrings(text, (s) => shield(s)));
          return { id: shield(id), type: 'function', function: { name: shield(name), arguments: args } };
        });
      }
      shaped.push(turn);
    } else if (message.role === 'tool') {
      const name = toolNames.get(message.toolCallId);
      const content = shield(message.content);
      shaped.push({ role: 'tool', content, tool_call_id: shield(message.toolCallId), ...(name && { name }) });
    } else if (message.role === 'user') {
      shaped.push({
        role: 'user',
        content: shield(message.content),
        ...(message.name && { name: shield(message.name) }),
      });
    } else {
      // A template that never names the role would print it all the same, to a model that has never seen it.
      const role = hasDeveloperRole ? message.role : 'system';
      const content = message.shielded ? shield(message.content) : message.content;
      const [first] = shaped;
      // Many templates take one system message and drop or refuse the rest.
      if (shaped.length === 1 && first && ['system', 'developer'].includes(first.role)) {
        first.content += `\n\n${content}`;
      } else shaped.push({ role, content });
    }
  }
  return shaped;
}

/** Most templates print no ids, so only its place tells the model which call a result answers. */
function resultsInCallOrder(messages: readonly Message[]): Message[] {
  let turn = 0;
  let ids: string[] = [];
  const placed = messages.map((message) => {
    if (message.role === 'tool') return { message, turn, place: ids.indexOf(message.toolCallId) + 1 || ids.length + 1 };
    ids = message.role === 'assistant' ? (message.toolCalls ?? []).map(({ id }) => id) : [];
    return { message, turn: ++turn, place: 0 };
  });
  return placed.sort((a, b) => a.turn - b.turn || a.place - b.place).map(({ message }) => message);
}

function templateTool({ name, description = '', parameters }: ToolDefinition, shield: Shield): TemplateTool {
  const definition = {
    name,
    description,
    parameters: (parameters ?? { type: 'object', properties: {} }) as JsonObject,
  };
  return { type: 'function', function: mapStrings(definition, (text) => shield(text)) };
}
