import { textWithCalls } from '../../chat/calls-as-text.ts';
import type { TemplateMessage } from '../../contracts/checkpoint.ts';
import type { Parser } from '../../contracts/parser.ts';

type Turns = readonly TemplateMessage[];

/** One way to change a conversation that keeps all of its text. */
export interface Mend {
  /** Conversations that a template which needs this mend gets wrong, in the notation of `probes.ts`. */
  probes: readonly string[];
  apply(turns: Turns, parser: Parser | undefined): TemplateMessage[];
  /** Whether the mend may be tried. `placeOf` says where the prompt of a probe has the text of one of its turns. */
  suits?(template: { hasTools: boolean; placeOf(probe: string, turn: number): number }): boolean;
}

/** Stands in for a turn that a template demands. Some refuse an empty one. */
const BLANK = ' ';

const textOf = ({ content }: TemplateMessage) => (typeof content === 'string' ? content : '');
const joined = (...texts: string[]) => texts.filter(Boolean).join('\n\n');
const isInstruction = (turn: TemplateMessage | undefined) => turn?.role === 'system' || turn?.role === 'developer';
const isQuestion = ({ role }: TemplateMessage) => role === 'user';
const isAnswer = ({ role, tool_calls }: TemplateMessage) => role === 'assistant' && !tool_calls;

const developerAsSystem: Mend = {
  probes: ['developer user', 'developer user answer user', 'user answer developer user'],
  apply: (turns) => turns.map((turn) => (turn.role === 'developer' ? { ...turn, role: 'system' } : turn)),
};

const lateSystemAsUser: Mend = {
  probes: ['system user answer system user', 'user system', 'system user call result system'],
  apply: (turns) => turns.map((turn, index) => (index > 0 && isInstruction(turn) ? { ...turn, role: 'user' } : turn)),
};

/** For a template with no role for results. With tools on offer, the start-up check reports such a template. */
const resultsAsUser: Mend = {
  probes: ['user call result', 'user calls result result answer user'],
  suits: ({ hasTools }) => !hasTools,
  apply: (turns) =>
    turns.map((turn) =>
      turn.role === 'tool' ? { role: 'user', content: `Result of ${turn.name ?? 'the call'}:\n${textOf(turn)}` } : turn,
    ),
};

const someQuestion: Mend = {
  probes: ['system', 'answer', 'call result', 'system call result'],
  apply: (turns) => (turns.some(isQuestion) ? [...turns] : openedByUser(turns)),
};

const questionFirst: Mend = {
  probes: ['system answer user', 'call result user'],
  apply: openedByUser,
};

function openedByUser(turns: Turns): TemplateMessage[] {
  const start = isInstruction(turns[0]) ? 1 : 0;
  return turns[start]?.role === 'user' ? [...turns] : turns.toSpliced(start, 0, { role: 'user', content: BLANK });
}

/** Mistral Nemo prints the system message before the last question, and only if that ends the conversation. */
const systemInLastQuestion: Mend = {
  probes: ['system user answer', 'system user answer user call result'],
  suits: ({ placeOf }) => placeOf('system user answer user', 0) > placeOf('system user answer user', 2),
  apply: (turns) => systemIn(turns.findLast(isQuestion), turns),
};

const systemInFirstQuestion: Mend = {
  probes: ['system user', 'system user answer user'],
  apply: (turns) => systemIn(turns.find(isQuestion), turns),
};

function systemIn(question: TemplateMessage | undefined, turns: Turns): TemplateMessage[] {
  const [system, ...rest] = turns;
  if (!system || !isInstruction(system)) return [...turns];
  if (!question) return [{ ...system, role: 'user' }, ...rest];
  return rest.map((turn) => (turn === question ? { ...turn, content: joined(textOf(system), textOf(turn)) } : turn));
}

/** gpt-oss prints text beside a call as thought, which it drops once an answer follows. */
const textBeforeAnsweredCalls: Mend = {
  probes: ['user text+call result answer user'],
  apply(turns) {
    const lastAnswer = turns.findLastIndex(isAnswer);
    return turns.flatMap((turn, index) => (index < lastAnswer ? textThenCalls(turn) : turn));
  },
};

const textBeforeCalls: Mend = {
  probes: ['user text+call result', 'user text+call result text+call result'],
  apply: (turns) => turns.flatMap(textThenCalls),
};

function textThenCalls(turn: TemplateMessage): TemplateMessage[] {
  if (!turn.tool_calls || !textOf(turn).trim()) return [turn];
  return [
    { role: 'assistant', content: turn.content },
    { ...turn, content: '' },
  ];
}

const callsAsText: Mend = {
  probes: ['user call result answer user'],
  apply: (turns, parser) =>
    turns.map(({ tool_calls, ...turn }) => {
      if (!tool_calls) return turn;
      const calls = tool_calls.map(({ id, function: { name, arguments: json } }) => ({
        id,
        name,
        arguments: typeof json === 'string' ? json : json.text,
      }));
      return { ...turn, content: textWithCalls(textOf(turn), calls, parser) };
    }),
};

const neighboursJoined: Mend = {
  probes: ['user user', 'user answer answer user'],
  apply(turns) {
    const kept: TemplateMessage[] = [];
    for (const turn of turns) {
      const last = kept.at(-1);
      if (last && [isQuestion, isAnswer].some((isKind) => isKind(last) && isKind(turn))) {
        kept[kept.length - 1] = { ...last, ...turn, content: joined(textOf(last), textOf(turn)) };
      } else kept.push(turn);
    }
    return kept;
  },
};

/** Calls and results aside, a user and the assistant speak in turn. */
const alternatingRoles: Mend = {
  probes: ['user call result user', 'user answer call result answer user'],
  apply(turns) {
    let speaker = 'assistant';
    return turns.flatMap((turn) => {
      if (!isQuestion(turn) && !isAnswer(turn)) return turn;
      const isOutOfTurn = turn.role === speaker;
      speaker = turn.role;
      return isOutOfTurn ? [{ role: isQuestion(turn) ? 'assistant' : 'user', content: BLANK }, turn] : turn;
    });
  },
};

const noEmptyTurns: Mend = {
  probes: ['user empty-answer user', 'empty-user answer user'],
  apply: (turns) =>
    turns.map((turn) => ((isQuestion(turn) || isAnswer(turn)) && !textOf(turn) ? { ...turn, content: BLANK } : turn)),
};

/** Mistral Nemo lists the tools before each message that equals the last question. No template prints this field. */
const distinctQuestions: Mend = {
  probes: ['same-user answer same-user'],
  apply: (turns) => turns.map((turn, position) => (isQuestion(turn) ? { ...turn, position } : turn)),
};

/** In the order in which they are applied. Of two that mend the same fault, the earlier is taken. */
export const MENDS: readonly Mend[] = [
  developerAsSystem,
  lateSystemAsUser,
  resultsAsUser,
  someQuestion,
  questionFirst,
  systemInLastQuestion,
  systemInFirstQuestion,
  textBeforeAnsweredCalls,
  textBeforeCalls,
  callsAsText,
  neighboursJoined,
  alternatingRoles,
  noEmptyTurns,
  distinctQuestions,
];
