import type { AuditRecord, CallOutcome, Reply, RunResult } from '@tenon/core';

/** Why a reply or a run did not come to its end. */
export interface TracedError {
  code?: string;
  message: string;
}

/** What a line says. Each `ms` tells where the time went, in milliseconds. */
export type TraceEntry =
  /** A run starts, or goes on after a pause. */
  | { type: 'run'; model: string }
  /** A reply has ended. `parse` is what its raw text was read as, and is absent if it failed. */
  | {
      type: 'reply';
      model: string;
      tools: string[];
      prompt: string;
      raw: string;
      parse?: Omit<Reply, 'prompt' | 'raw' | 'logprobs'>;
      error?: TracedError;
      ms: { prompt: number; writing: number };
    }
  | { type: 'decision'; record: AuditRecord; ms: { waiting: number } }
  | ({ type: 'result'; ms: { running: number } } & CallOutcome)
  /** A run has ended or paused. */
  | { type: 'end'; status?: RunResult['status']; error?: TracedError; ms: { total: number } };

/** Where an entry belongs. A reply outside a run has neither field. */
export interface TracePlace {
  runId?: string | undefined;
  step?: number | undefined;
}

/** One line of a trace file. `time` is when it was written, in ISO 8601. */
export type TraceLine = { format: 1; kind: 'tenon-trace'; time: string } & TracePlace & TraceEntry;
