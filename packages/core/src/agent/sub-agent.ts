import { checkCount } from '../chat/check-request.ts';
import { checkOptions, type KnownOptions } from '../check-options.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { Tool, ToolAnnotations } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import { Validators } from '../schema/validators.ts';
import type { ApprovalOptions, ApprovalRule } from '../tools/approval.ts';
import { usableTools } from '../tools/catalogue.ts';
import { tool } from '../tools/local-tool.ts';
import { SUB_AGENT } from '../tools/sub-agents.ts';
import { checkedRunOptions, RUN_OPTIONS } from './check-run.ts';
import type { RunOptions } from './options.ts';

/** What only the outermost run may say. */
type Outermost = Exclude<keyof ApprovalOptions, 'rules'> | 'store' | 'signal' | 'maxDepth';

/** An agent that is a tool. Its other options are a run's. */
export interface SubAgentOptions extends Omit<RunOptions, Outermost | 'tools' | 'rules'> {
  name: string;
  /** Tells the parent's model what the agent is for. */
  description: string;
  /** Tools of its own, and the parent's by name, written as in a rule's `tool`. The default is none. */
  tools?: readonly (Tool | string)[] | undefined;
  /** The default is the parent's, with the parent's settings for replies under the agent's own. */
  model?: ChatModel | undefined;
  /** They hold beside the parent's, and can only take away. */
  rules?: readonly (ApprovalRule & { action: 'deny' | 'ask' })[] | undefined;
  /** Whether a person is asked before the agent is given a task, when no rule decides. The default is false. */
  needsApproval?: boolean | undefined;
  /** With `readOnly` it runs beside other calls that only read. Otherwise it takes turns with every call of its reply. */
  annotations?: Partial<ToolAnnotations> | undefined;
}

/** What a sub-agent's tool carries. */
export interface SubAgent extends Pick<SubAgentOptions, 'model' | 'rules'> {
  own: Tool[];
  patterns: string[];
  options: RunOptions;
  execute: Tool['execute'];
}

const { approve, approvalTimeoutMs, hookTimeoutMs, store, signal, maxDepth, ...OF_RUNS } = RUN_OPTIONS;
const KNOWN: KnownOptions<SubAgentOptions> = {
  ...OF_RUNS,
  name: 'string',
  description: 'string',
  model: 'object',
  needsApproval: 'boolean',
  annotations: 'object',
};

const PARAMETERS = {
  type: 'object',
  properties: { task: { type: 'string', description: 'The whole task. The agent sees nothing else.' } },
  required: ['task'],
} as const;

/** Makes a tool that hands a task to another agent, inside the caller's run and behind its gate. */
export function subAgent(given: SubAgentOptions): Tool {
  const owner = typeof given?.name === 'string' ? `the sub-agent ${JSON.stringify(given.name)}` : 'subAgent()';
  const refuse = (message: string, remedy?: string) => new TenonError('invalid_config', message, { remedy });
  checkOptions(owner, given, KNOWN);
  if (!given?.name || !given.description) throw refuse('A sub-agent needs a name and a description.');
  const { name, description, needsApproval, annotations, tools = [], model, ...rest } = given;
  const { rules, ...options } = checkedRunOptions(owner, rest);
  if (rules?.some(({ action }) => action === 'allow')) {
    throw refuse(`The rules of ${owner} can only deny or ask.`, 'Put a rule that allows on the runtime or the run.');
  }
  if (model && typeof model.reply !== 'function') {
    throw refuse(`The model of ${owner} is not a ChatModel.`, "Give it another runtime's model.");
  }
  checkCount('maxSteps', options.maxSteps ?? 1, 1);
  checkCount('maxRetries', options.maxRetries ?? 0, 0);
  const listed = tools.filter((each) => typeof each !== 'string');
  const own = usableTools(listed, new Validators(), ({ message }) => {
    throw refuse(message);
  });
  const patterns = tools.filter((each) => typeof each === 'string');

  const outsideRun = () => {
    throw new Error('A sub-agent can be called only in a run.');
  };
  const made = tool({ name, description, parameters: PARAMETERS, needsApproval, annotations, execute: outsideRun });
  const agent: SubAgent = { own, patterns, options, model, rules: given.rules, execute: made.execute };
  return Object.assign(made, { [SUB_AGENT]: agent });
}

/** The agent that a tool stands for, if it is one. */
export const subAgentOf = (tool: Tool | undefined): SubAgent | undefined => tool && Reflect.get(tool, SUB_AGENT);
