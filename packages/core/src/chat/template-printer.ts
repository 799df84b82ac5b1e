import type { TemplateInput, TemplateMessage, TemplateTool } from '../contracts/checkpoint.ts';
import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { ModelProfile, Parser } from '../contracts/parser.ts';
import { RawJson } from '../json.ts';

/** What a template demands of past turns, beyond the usual shape. */
export interface TemplateHabits {
  /** Arguments are JSON text, not an object. */
  argumentsAsText?: boolean;
  /** Each of the model's turns has a thought, if only a blank one. */
  thoughtInEveryTurn?: boolean;
  /** A turn with calls and no text has `null` as its content. */
  nullBesideCalls?: boolean;
}

/** Shows how a chat template prints the model's side of a short conversation. Its steps throw if the template does. */
export interface TemplatePrinter {
  habits: TemplateHabits;
  /** The prompt's text after the question. */
  prompt(variables?: JsonObject): string;
  /** The text after the question, up to the end of this turn or, if it is `answered`, to its first call's result. */
  turn(fields: { calls?: readonly ToolCall[]; answered?: boolean; [field: string]: unknown }): string;
}

const HABITS: readonly TemplateHabits[] = [
  {},
  { argumentsAsText: true },
  { thoughtInEveryTurn: true },
  { argumentsAsText: true, thoughtInEveryTurn: true },
  { argumentsAsText: true, nullBesideCalls: true },
];
const QUESTION = 'ProbedQuestion';
const RESULT = 'ProbedResult';

/** A printer for each set of habits that a template may have, the usual one first. None if the model cannot render. */
export function templatePrinters(
  { render }: ModelProfile,
  tools: TemplateTool[],
  parser?: Pick<Parser, 'reshapeHistory'>,
): TemplatePrinter[] {
  if (!render) return [];
  return HABITS.map((habits) => {
    const print = (turns: TemplateMessage[], variables: JsonObject) => {
      const input = { messages: [{ role: 'user', content: QUESTION }, ...turns], tools, variables };
      const text = render(withHabits(parser?.reshapeHistory?.(input) ?? input, habits));
      return text.slice(text.lastIndexOf(QUESTION) + QUESTION.length).split(RESULT)[0] ?? '';
    };
    return {
      habits,
      prompt: (variables) => print([], { add_generation_prompt: true, ...variables }),
      turn({ calls = [], answered, ...fields }) {
        const turn: TemplateMessage = { role: 'assistant', content: '', ...fields };
        if (calls.length > 0) {
          turn.tool_calls = calls.map(({ id, name, arguments: json }) => ({
            id,
            type: 'function',
            function: { name, arguments: new RawJson(json) },
          }));
        }
        const results = calls.map(({ id, name }) => ({ role: 'tool', content: RESULT, tool_call_id: id, name }));
        return print([turn, ...(answered ? results : [])], { add_generation_prompt: Boolean(answered) });
      },
    };
  });
}

/** A conversation as a template with these habits needs it. */
export function withHabits(input: TemplateInput, habits: TemplateHabits): TemplateInput {
  const messages = input.messages.map((message) => {
    if (message.role !== 'assistant') return message;
    const turn = { ...message };
    if (habits.thoughtInEveryTurn && !turn.reasoning) turn.reasoning = turn.reasoning_content = ' ';
    if (habits.nullBesideCalls && turn.tool_calls && !turn.content) Object.assign(turn, { content: null });
    if (habits.argumentsAsText && turn.tool_calls) {
      turn.tool_calls = turn.tool_calls.map(({ function: { name, arguments: json }, ...call }) => ({
        ...call,
        function: { name, arguments: typeof json === 'string' ? json : json.text },
      }));
    }
    return turn;
  });
  return { ...input, messages };
}

/** What the model would have written of a turn: its text from where it parts from the prompt. */
export function afterPrompt(turn: string, prompt: string): string {
  let shared = 0;
  while (shared < prompt.length && prompt[shared] === turn[shared]) shared++;
  // They may part inside a marker, as `<think>` and `<tool_call>` do.
  const halfMarker = shared < prompt.length ? /[<[][^<>[\]]*$/.exec(turn.slice(0, shared)) : null;
  return turn.slice(halfMarker?.index ?? shared);
}
