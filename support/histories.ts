// Seeded conversations of every shape that programs and clients send, for checking what reaches a prompt.
import type { ChatModel, Message, ToolDefinition } from '@tenon/core';
import fc from 'fast-check';

const LISTING = 'Finds a place on the map.';
const TOOL: ToolDefinition = {
  name: 'find_place',
  description: LISTING,
  parameters: {
    type: 'object',
    properties: { name: { type: 'string', description: 'Its name.' } },
    required: ['name'],
  },
};
const KINDS = [
  'system',
  'developer',
  'user',
  'retry',
  'answer',
  'thought',
  'empty',
  'call',
  'calls',
  'remark',
] as const;
type Kind = (typeof KINDS)[number];

function historyOf(kinds: readonly Kind[]): Message[] {
  let count = 0;
  const text = () => `said${++count}x`;
  return kinds.flatMap((kind): Message | Message[] => {
    if (kind === 'retry') return { role: 'user', content: 'said0x' };
    if (kind === 'answer') return { role: 'assistant', content: text() };
    if (kind === 'thought') return { role: 'assistant', content: text(), reasoning: 'Hm.' };
    if (kind === 'empty') return { role: 'assistant', content: '' };
    if (kind === 'system' || kind === 'developer' || kind === 'user') return { role: kind, content: text() };
    const toolCalls = Array.from({ length: kind === 'calls' ? 2 : 1 }, () => ({
      id: `call_${count}`,
      name: TOOL.name,
      arguments: `{"name": "${text()}"}`,
    }));
    return [
      { role: 'assistant', content: kind === 'remark' ? text() : '', toolCalls },
      ...toolCalls.map(({ id }): Message => ({ role: 'tool', toolCallId: id, content: text() })),
    ];
  });
}

const saidIn = (text: string) => (text.match(/said\d+x/g) ?? []).sort().join(' ');

/** Rejects, with the shortest conversation that shows it, unless each text and the list of tools reach the prompt once. */
export function checkHistories(render: NonNullable<ChatModel['render']>, withTools: boolean, numRuns = 100) {
  const shapes = fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 7 });
  const reachesOnce = fc.asyncProperty(shapes, async (kinds) => {
    const messages = historyOf(kinds);
    const { prompt } = await render({ messages, tools: withTools ? [TOOL] : [] });
    const listings = prompt.split(LISTING).length - 1;
    const said = saidIn(JSON.stringify(messages));
    if (saidIn(prompt) === said && listings === Number(withTools)) return;
    throw new Error(`Wanted ${said}, but the prompt has ${saidIn(prompt)}, and ${listings} lists of tools:\n${prompt}`);
  });
  return fc.assert(reachesOnce, { seed: 13, numRuns, includeErrorInReport: true });
}
