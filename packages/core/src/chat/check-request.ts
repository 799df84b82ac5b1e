import type { ChatFeature, ChatModel } from '../contracts/chat-model.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Sampling } from '../contracts/engine.ts';
import type { ToolDefinition } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { isObject, nestsDeeperThan } from '../json.ts';
import { checkMessages } from './check-messages.ts';
import { checkText, invalid, tooMany } from './refusals.ts';

const MAX_TOOLS = 1024;
const MAX_UNLISTED_TOOLS = 16_384;
const MAX_STOP_STRINGS = 64;
/** How deep arrays and objects may nest in a schema or in a call's arguments. */
export const MAX_NESTING = 128;

interface Range {
  holds(value: number): boolean;
  text: string;
}

const between = (min: number, max: number): Range => ({
  holds: (value) => value >= min && value <= max,
  text: `a number from ${min} to ${max}`,
});
const whole = (min: number, max = Number.POSITIVE_INFINITY): Range => ({
  holds: (value) => Number.isInteger(value) && value >= min && value <= max,
  text: Number.isFinite(max) ? `a whole number from ${min} to ${max}` : `a whole number of at least ${min}`,
});

/** Each numeric setting's range, and the value at which it has no effect. */
const SAMPLING: Record<Exclude<keyof Sampling, 'logitBias'>, Range & { neutral?: number }> = {
  temperature: { holds: (value) => value >= 0, text: 'a number of at least 0', neutral: 1 },
  topK: { ...whole(-1), neutral: 0 },
  topP: { holds: (value) => value > 0 && value <= 1, text: 'a number above 0 and at most 1', neutral: 1 },
  minP: { ...between(0, 1), neutral: 0 },
  repetitionPenalty: { holds: (value) => value > 0, text: 'a number above 0', neutral: 1 },
  presencePenalty: { ...between(-2, 2), neutral: 0 },
  frequencyPenalty: { ...between(-2, 2), neutral: 0 },
  seed: { holds: Number.isInteger, text: 'a whole number' },
};

/** Refuses a request that is ill formed, or that this model cannot honour. */
export function checkRequest(request: ChatRequest, model: ChatModel): void {
  checkMessages(request);
  checkTools(request);
  checkSampling(request.sampling ?? {}, model);
  checkRange('maxTokens', request.maxTokens, whole(1));
  checkRange('maxToolCalls', request.maxToolCalls, whole(1, 128));
  checkRange('reasoningBudget', request.reasoningBudget, whole(0));
  checkRange('logprobs', request.logprobs, whole(0, 20));
  if (request.logprobs !== undefined) checkSupport('logprobs', model);
  if (request.continueFinalMessage) checkSupport('continueFinalMessage', model);
  if (request.stopIds?.length) checkSupport('stopIds', model);
  for (const id of request.stopIds ?? []) checkRange('stopIds', id, whole(0, lastIdOf(model)));
  if (request.stop?.includes('')) throw invalid('stop', 'cannot hold an empty string');
  if ((request.stop?.length ?? 0) > MAX_STOP_STRINGS) throw tooMany('stop', `${MAX_STOP_STRINGS} strings`);
  checkNesting('templateVariables', request.templateVariables);
  checkAnswer(request);
}

/** Refuses a count that is not a whole number of at least `min`. */
export function checkCount(param: string, value: number | undefined, min: number): void {
  checkRange(param, value, whole(min));
}

/** Refuses a tool that no prompt can hold. */
export function checkDefinition({ name, description, parameters }: ToolDefinition, param: string): void {
  if (typeof name !== 'string' || !/^\P{C}{1,128}$/u.test(name)) {
    throw invalid(`${param}.name`, 'must be 1 to 128 printable characters');
  }
  checkText(`${param}.description`, description ?? '');
  if (parameters !== undefined && !isObject(parameters)) throw invalid(`${param}.parameters`, 'must be a JSON Schema');
  checkNesting(`${param}.parameters`, parameters);
}

/** An answer format of another shape, such as a bare schema, would leave the reply free with no word of it. */
function checkAnswer({ answer }: ChatRequest): void {
  if (answer?.type === 'json') checkNesting('answer', answer.schema);
  else if (answer && !(answer.type === 'grammar' && answer.grammar)) {
    throw invalid('answer', "must be { type: 'json', schema } or { type: 'grammar', grammar }");
  }
}

function checkTools({ tools = [], unlistedTools = [], toolChoice = 'auto' }: ChatRequest): void {
  if (tools.length > MAX_TOOLS) throw tooMany('tools', `${MAX_TOOLS} tools`);
  if (unlistedTools.length > MAX_UNLISTED_TOOLS) throw tooMany('unlistedTools', `${MAX_UNLISTED_TOOLS} tools`);
  if (unlistedTools.length > 0 && tools.length === 0) throw invalid('unlistedTools', 'needs at least one of tools');
  const names = new Set<string>();
  for (const [list, members] of Object.entries({ tools, unlistedTools })) {
    for (const [index, tool] of members.entries()) {
      checkDefinition(tool, `${list}[${index}]`);
      if (names.has(tool.name)) throw invalid(`${list}[${index}].name`, `repeats the name "${tool.name}"`);
      names.add(tool.name);
    }
  }
  if (typeof toolChoice === 'object' ? !toolChoice?.name : !['auto', 'none', 'required'].includes(toolChoice)) {
    throw invalid('toolChoice', 'must be "auto", "none", "required" or { name }');
  }
  if (toolChoice === 'required' && tools.length === 0)
    throw invalid('toolChoice', 'is "required", but no tools are given');
  if (typeof toolChoice === 'object' && !tools.some(({ name }) => name === toolChoice.name)) {
    throw invalid('toolChoice', `names ${JSON.stringify(toolChoice.name)}, which is not among the tools`);
  }
}

function checkSampling(sampling: Sampling, model: ChatModel): void {
  for (const name of Object.keys(SAMPLING) as (keyof typeof SAMPLING)[]) {
    checkRange(`sampling.${name}`, sampling[name], SAMPLING[name]);
    if (sampling[name] !== undefined && sampling[name] !== SAMPLING[name].neutral) checkSupport(name, model);
  }
  const lastId = lastIdOf(model);
  for (const [id, bias] of Object.entries(sampling.logitBias ?? {})) {
    if (!/^\d+$/.test(id) || Number(id) > lastId) {
      throw invalid('sampling.logitBias', `takes token ids from 0 to ${lastId} as keys`);
    }
    checkRange('sampling.logitBias', bias, between(-100, 100));
    checkSupport('logitBias', model);
  }
}

const lastIdOf = ({ tokens }: ChatModel) => (tokens?.vocabulary.size ?? 2 ** 31) - 1;

function checkSupport(feature: ChatFeature, { unsupported }: ChatModel): void {
  if (!unsupported.includes(feature)) return;
  throw new TenonError('unsupported', `This model does not support ${feature}.`, {
    remedy: 'Leave it out of the request.',
    param: feature in SAMPLING || feature === 'logitBias' ? `sampling.${feature}` : feature,
  });
}

function checkRange(param: string, value: number | undefined, range: Range): void {
  if (value === undefined || (Number.isFinite(value) && range.holds(value))) return;
  throw invalid(param, `must be ${range.text}, but is ${value}`);
}

function checkNesting(param: string, value: unknown): void {
  if (nestsDeeperThan(value, MAX_NESTING)) throw tooMany(param, `${MAX_NESTING} levels of nesting`);
}
