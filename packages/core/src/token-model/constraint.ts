import { allowedCalls } from '../chat/allowed-calls.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Grammar, ValueRule } from '../contracts/grammar.ts';
import type { ToolDefinition } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import type { TokenModel } from './dialect.ts';

const ANY_ARGUMENTS: ValueRule = { schema: { type: 'object' } };
const NO_ARGUMENTS = { type: 'object', properties: {}, additionalProperties: false };

/** What a request allows of a reply, after any thought. */
export interface Constraint {
  /** The tools that may be called. */
  tools: readonly ToolDefinition[];
  maxCalls: number;
  /** Absent when the reply is free. */
  grammar?: Grammar | undefined;
  /** The names of the tools whose arguments the grammar holds to their schemas. */
  pinned: ReadonlySet<string>;
}

/** Turns tool choice, strictness and answer format into one grammar, or refuses a guarantee that cannot be given. */
export function constraintOf(request: ChatRequest, model: TokenModel): Constraint {
  const { tools: offered = [], keyOrder } = request;
  const { parser, engine } = model;
  const { tools, unlisted, maxCalls, required } = allowedCalls(request);
  const free: Constraint = { tools: [...tools, ...unlisted], maxCalls, pinned: new Set() };

  const answer = required ? undefined : answerGrammar(request);
  const enforced = request.enforceStrictTools !== false;
  const usual = parser?.defaultStrictLevel ?? (engine.takesAnySchema ? 'parameter' : 'function');
  const level = enforced ? (request.strictLevel ?? usual) : 'auto';
  const isStrict = (tool: ToolDefinition) => enforced && tool.strict === true;

  const guarantee = (required && 'toolChoice') || (answer && 'answer') || (tools.some(isStrict) && 'tools');
  if (!guarantee && (tools.length === 0 || level === 'auto')) return free;
  const obstacle = engine.unsupported.includes('grammar')
    ? NO_CONSTRAINTS
    : tools.length > 0 && !parser?.grammar && withoutGrammar(parser?.names[0]);
  if (obstacle && guarantee) {
    const message = `${GUARANTEES[guarantee]} needs constrained generation, but ${obstacle.cause}.`;
    throw new TenonError('unsupported', message, { remedy: obstacle.remedy, param: guarantee });
  }
  if (obstacle) return free;
  if (tools.length === 0 && !(parser?.readsReasoning && parser.grammar)) return { ...free, grammar: answer };

  const pinned = new Set(
    tools.filter((tool) => required || level === 'parameter' || isStrict(tool)).map((t) => t.name),
  );
  const ruleOf = (tool: ToolDefinition): ValueRule => ({
    schema: argumentsSchema(tool),
    // Unasked, nothing is ruled out that the schema allows.
    closed: required || isStrict(tool) || request.strictLevel === 'parameter',
    keyOrder,
    lenient: !tool.strict,
    param: `tools[${offered.indexOf(tool)}].parameters`,
  });
  const rules = (unlisted.length > MAX_UNLISTED_IN_GRAMMAR ? tools : free.tools).map((tool) => ({
    name: tool.name,
    arguments: pinned.has(tool.name) ? ruleOf(tool) : ANY_ARGUMENTS,
  }));
  // In one order, the grammar is the same whichever of the tools are listed, and is compiled once.
  if (unlisted.length > 0) rules.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { ...free, pinned, grammar: parser?.grammar?.({ tools: rules, required, maxCalls: free.maxCalls, answer }) };
}

/** The names of more would pass the limits of constraints, so the model has to search for them first. */
const MAX_UNLISTED_IN_GRAMMAR = 1024;

const GUARANTEES = {
  toolChoice: 'A required or named tool choice',
  answer: 'An answer format',
  tools: 'A strict tool',
};

const NO_CONSTRAINTS = {
  cause: 'this engine cannot constrain',
  remedy: 'Add constraints() to the plugins, or leave it out of the request.',
};

const withoutGrammar = (parser: string | undefined) => ({
  cause: `the parser "${parser}" has no grammar`,
  remedy: "Name the model family's own parser with --tool-call-parser, or leave it out of the request.",
});

function answerGrammar({ answer, keyOrder }: ChatRequest): Grammar | undefined {
  if (answer?.type !== 'json') return answer?.grammar;
  return { type: 'value', schema: answer.schema ?? { type: 'object' }, closed: true, keyOrder, param: 'answer' };
}

function argumentsSchema({ parameters }: ToolDefinition) {
  if (!parameters) return NO_ARGUMENTS;
  const allowsOthers =
    parameters.type === undefined || (Array.isArray(parameters.type) && parameters.type.includes('object'));
  return allowsOthers ? { ...parameters, type: 'object' } : parameters;
}
