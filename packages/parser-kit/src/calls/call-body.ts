import type { CallRules, Grammar, ToolCall } from '@tenon/core';
import type { CallDraft } from '../reading/reply.ts';
import type { Reading, Scanner } from '../reading/scanner.ts';
import type { Dialect } from '../values/dialect.ts';

/** A call's name and arguments, without the markers around them. */
export interface CallBody {
  /** How its strings are quoted, for finding the end of a broken call. */
  readonly dialect: Dialect;
  /** Reads it after any whitespace. Returns whether it is whole; if not, the cursor is at the fault. */
  read(scan: Scanner, call: CallDraft): Reading<boolean>;
  /** A call to any one of these tools. */
  grammar(tools: CallRules['tools']): Grammar;
  /** `index` is the call's place in its reply. */
  write(call: ToolCall, index?: number): string;
  /** The texts with which a call to this tool starts, far enough to tell it from prose when its opener is missing. */
  starts(name: string): string[];
}
