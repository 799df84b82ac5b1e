import type { TemplateInput, TemplateMessage, TemplateTool } from '@tenon/core';
import { type CallFormat, callOf, callsInContent, textOf, writeArguments } from '@tenon/parser-kit';

/** What a DeepSeek template needs, found from its text: the vendor's own leave much to the caller. */
export function historyFor(template: string, { writeCalls }: CallFormat): (input: TemplateInput) => TemplateInput {
  const listsTools = /\btools\b/.test(template);
  const joinsArguments = /\['arguments'\]\s*\+/.test(template);
  // R1's template prints calls only in a turn with no content, and closes only the second call of a conversation.
  const garblesCalls = /'assistant' and message\['content'\] is none/.test(template);

  return ({ messages, tools, variables }) => {
    let turns = messages;
    if (garblesCalls) turns = callsInContent(turns, writeCalls, '');
    else if (joinsArguments) turns = turns.map(withTextArguments);
    if (!listsTools && tools.length > 0) turns = withInstructions(turns, describe(tools, writeCalls));
    const { enable_thinking: thinking } = variables;
    return { messages: turns, tools, variables: thinking === undefined ? variables : { thinking, ...variables } };
  };
}

function withTextArguments(message: TemplateMessage): TemplateMessage {
  const calls = message.tool_calls?.map((call) => ({
    ...call,
    function: { name: call.function.name, arguments: writeArguments(callOf(call).arguments) },
  }));
  return calls ? { ...message, tool_calls: calls } : message;
}

function withInstructions(messages: readonly TemplateMessage[], instructions: string): TemplateMessage[] {
  const [first, ...rest] = messages;
  if (first?.role !== 'system') return [{ role: 'system', content: instructions }, ...messages];
  return [{ ...first, content: `${textOf(first)}\n\n${instructions}` }, ...rest];
}

function describe(tools: readonly TemplateTool[], writeCalls: CallFormat['writeCalls']): string {
  const entries = tools.map(
    ({ function: { name, description, parameters } }) =>
      `### ${name}\nDescription: ${description}\n\nParameters: ${writeArguments(JSON.stringify(parameters))}`,
  );
  const example = writeCalls([{ id: '', name: 'tool_name', arguments: '{"parameter": "value"}' }]);
  return ['## Tools', ...entries, `To use a tool, write a call in exactly this form:\n${example}`].join('\n\n');
}
