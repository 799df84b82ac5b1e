import { readFileSync } from 'node:fs';
import type { Message, ToolDefinition } from '@tenon/core';
import type { ExpectedCall } from '../../packages/cli/src/eval/score.ts';

export interface Question {
  id: string;
  messages: Message[];
  expect: ExpectedCall[];
  /** The tools that it came with, or else those that answer it. */
  own: ToolDefinition[];
}

type WireTool = { function: ToolDefinition };

const textOf = (path: string) => new TextDecoder().decode(readFileSync(path));

/** `catalogue` is `{ tools, questions }`. `originals` has the same questions as JSON lines, each with its own tools. */
export function readCatalogue(catalogue: string, originals?: string) {
  const file: { tools: WireTool[]; questions: Omit<Question, 'own'>[] } = JSON.parse(textOf(catalogue));
  const lines = originals
    ? textOf(originals)
        .split('\n')
        .filter((line) => line.trim())
    : [];
  const given = new Map<string, WireTool[]>(lines.map((line) => JSON.parse(line)).map(({ id, tools }) => [id, tools]));
  const tools = file.tools.map((tool) => tool.function);
  const questions = file.questions.map((question): Question => {
    const needed = tools.filter(({ name }) => question.expect.some((call) => call.name === name));
    return { ...question, own: given.get(question.id)?.map((tool) => tool.function) ?? needed };
  });
  return { tools, questions };
}

const SERVICES = 'crm billing helpdesk wiki shop payroll warehouse cloud analytics marketing'.split(' ');
const THINGS =
  'customer invoice order product ticket report user project task comment file event payment message location team schedule account'.split(
    ' ',
  );
const ACTIONS = {
  list: 'Lists the $s in the # system, newest first, optionally filtered by status and date.',
  get: 'Retrieves the details of one $ from the # system by its ID.',
  create: 'Creates a new $ in the # system, and returns its ID.',
  update: 'Changes the name or the status of an existing $ in the # system.',
  search: 'Finds the $s in the # system whose name or text matches a query.',
};

/** These tools among others, of the kind that business software has, up to a total of 900 more. */
export function padded(tools: readonly ToolDefinition[], total: number): ToolDefinition[] {
  const text = (description: string) => ({ type: 'string', description });
  const others = SERVICES.flatMap((service) =>
    THINGS.flatMap((thing) =>
      Object.entries(ACTIONS).map(([action, description]) => ({
        name: `${service}_${action}_${thing}`,
        description: description.replace('$', thing).replace('#', service),
        parameters: {
          type: 'object',
          properties: {
            [`${thing}_id`]: text(`The ID of the ${thing} in the ${service} system.`),
            name: text(`The name of the ${thing} to ${action}.`),
            status: { type: 'string', enum: ['open', 'closed'] },
            date: text('A date, as YYYY-MM-DD.'),
          },
        },
      })),
    ),
  );
  return [...others.slice(0, total - tools.length), ...tools];
}
