import type { TemplateMessage, TemplateTool } from '../../contracts/checkpoint.ts';
import { RawJson } from '../../json.ts';

/** A small conversation, and the texts that its prompt must hold, each as often as it is listed. */
export interface Probe {
  messages: TemplateMessage[];
  texts: string[];
}

/** The tool that probes call. Its description shows how often a prompt lists the tools. */
export const PROBE_TOOL: TemplateTool = {
  type: 'function',
  function: {
    name: 'look_up',
    description: 'Looks a probed word up.',
    parameters: {
      type: 'object',
      properties: { word: { type: 'string', description: 'The word.' } },
      required: ['word'],
    },
  },
};

/** The text of a probe's turn. */
export const textAt = (turn: number) => `Turn${turn}Text`;

/**
 * A conversation from a word for each turn: `system`, `developer`, `user`, `answer`, `call`, `calls` (two), `text+call`
 * or `result`. After `empty-` the turn has no text, and after `same-` that of the first turn.
 */
export function probeOf(notation: string): Probe {
  const texts: string[] = [];
  const said = (text: string) => {
    texts.push(text);
    return text;
  };
  const unanswered: string[] = [];
  const call = (id: string) => {
    unanswered.push(id);
    const json = new RawJson(`{"word": "${said(`Word${texts.length}Asked`)}"}`);
    return { id, type: 'function' as const, function: { name: PROBE_TOOL.function.name, arguments: json } };
  };
  const messages = notation.split(' ').map((word, turn): TemplateMessage => {
    const kind = word.replace(/^\w+-/, '');
    const isSilent = word.startsWith('empty-') || kind.startsWith('call');
    const content = isSilent ? '' : said(textAt(word.startsWith('same-') ? 0 : turn));
    if (kind === 'result') {
      return { role: 'tool', content, tool_call_id: unanswered.shift() ?? '', name: PROBE_TOOL.function.name };
    }
    if (!kind.includes('call')) return { role: kind === 'answer' ? 'assistant' : kind, content };
    const ids = kind === 'calls' ? [`probe00${turn}a`, `probe00${turn}b`] : [`probe00${turn}a`];
    return { role: 'assistant', content, tool_calls: ids.map(call) };
  });
  return { messages, texts };
}
