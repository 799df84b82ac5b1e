import type { TemplateInput } from '@tenon/core';
import { textOf } from '@tenon/parser-kit';

/** Kimi's own template prints a call's id and no name, so the id must be `functions.NAME:N`, as the model writes it. */
export function withKimiIds(input: TemplateInput): TemplateInput {
  const ids = new Map<string | undefined, string>();
  let count = 0;
  const messages = input.messages.map((turn) => {
    const answered = ids.get(turn.tool_call_id);
    if (answered) return { ...turn, tool_call_id: answered };
    const calls = turn.tool_calls?.map((call) => {
      const id = `functions.${call.function.name}:${count++}`;
      ids.set(call.id, id);
      return { ...call, id };
    });
    return calls ? { ...turn, tool_calls: calls } : turn;
  });
  return { ...input, messages };
}

const listed = ({ tools }: TemplateInput) => JSON.stringify(tools.map((tool) => tool.function));

/** Phi-4 mini's own template reads the tools from the system message, as text. */
export function withToolsInSystemMessage(input: TemplateInput): TemplateInput {
  if (input.tools.length === 0) return input;
  const [first, ...rest] = input.messages;
  const isSystem = first?.role === 'system';
  const system = { role: 'system', content: isSystem ? textOf(first) : '', tools: listed(input) };
  return { ...input, messages: [system, ...(isSystem ? rest : input.messages)] };
}

/** FireFunction's template reads the tools, as text, and the date from variables of its own. */
export function withFunctionsVariable(input: TemplateInput): TemplateInput {
  return { ...input, variables: { functions: listed(input), datetime: new Date().toDateString(), ...input.variables } };
}
