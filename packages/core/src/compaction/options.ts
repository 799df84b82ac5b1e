import { checkOptions } from '../check-options.ts';
import type { ReplyUsage } from '../contracts/chat-events.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import { TenonError } from '../errors.ts';

/** How older turns are summarised. */
export interface CompactionOptions {
  /** What the model is asked, after the turns. The default asks for the facts, with exact names and numbers. */
  instructions?: string | undefined;
  /** The default is the run's. */
  model?: ChatModel | undefined;
}

/** So many of the older `messages` are being replaced by a summary, or have been. */
export type CompactionEvent =
  | { type: 'compaction-start'; messages: number }
  | { type: 'compaction'; messages: number; summary: string; usage: ReplyUsage };

export function checkCompaction(compaction: CompactionOptions | false | undefined): void {
  if (compaction === false) return;
  checkOptions('compaction', compaction, { instructions: 'string', model: 'object' });
  if (compaction?.model && typeof compaction.model.reply !== 'function') {
    throw new TenonError('invalid_config', 'compaction.model is not a ChatModel.', { param: 'compaction' });
  }
}
