import { CHAT_SETTINGS } from '../chat/known-fields.ts';
import { checkOptions, type KnownOptions } from '../check-options.ts';
import { checkSelection } from '../choice/options.ts';
import { checkCompaction } from '../compaction/options.ts';
import { APPROVAL_OPTIONS, checkApproval, checkStore } from '../tools/checks.ts';
import type { RunOptions, StepPlan } from './options.ts';

export const RUN_OPTIONS: KnownOptions<RunOptions> = {
  ...CHAT_SETTINGS,
  ...APPROVAL_OPTIONS,
  system: 'string',
  tools: 'array',
  toolSelection: true,
  toolChoice: true,
  answer: true,
  maxSteps: 'number',
  maxRetries: 'number',
  maxDepth: Array.from({ length: 16 }, (_, index) => index + 1),
  prepareStep: 'function',
  compaction: true,
  onContextFull: 'function',
  store: 'object',
  signal: 'object',
};

const STEP_PLAN: KnownOptions<StepPlan> = { tools: 'array', toolChoice: true };

/** Refuses options that a run does not know, and gives them back with a `prepareStep` whose plans are checked too. */
export function checkedRunOptions(owner: string, options: RunOptions): RunOptions {
  checkOptions(owner, options, RUN_OPTIONS, 'invalid_request');
  checkApproval(options);
  checkCompaction(options.compaction);
  checkSelection(options.toolSelection);
  const { store, prepareStep } = options;
  if (store) checkStore(store);
  if (!prepareStep) return options;
  return {
    ...options,
    async prepareStep(context) {
      const plan = (await prepareStep(context)) ?? undefined;
      checkOptions('the plan of prepareStep', plan, STEP_PLAN, 'invalid_request');
      return plan;
    },
  };
}
