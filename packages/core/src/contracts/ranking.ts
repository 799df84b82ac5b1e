import type { ToolDefinition } from './messages.ts';

/** How well a tool fits a query. */
export interface RankedTool {
  name: string;
  /** Above 0. Only ratios are read: a tool far below the best is not offered. */
  score: number;
}

/** Finds the tools that fit a text. It only decides what a model is shown, never what may run. */
export interface ToolRanker {
  /**
   * One list for each query, the best tool first, without those that do not fit at all. The same tools come again and
   * again, though not as the same objects, so keep an index by their content.
   */
  rank(queries: readonly string[], tools: readonly ToolDefinition[], signal: AbortSignal): Promise<RankedTool[][]>;
}

/** The vectors of some texts. */
export interface Embeddings {
  /** One for each text, in order. */
  vectors: Float32Array[];
  /** How many tokens were read in all. */
  tokens: number;
  /** The places of the texts that were longer than the model reads, and of which only the start counts. */
  truncated: number[];
}

/** Turns texts into vectors whose cosine says how alike they are in meaning. */
export interface Embedder {
  readonly id: string;
  readonly dimensions: number;
  embed(texts: readonly string[], options?: { signal?: AbortSignal | undefined }): Promise<Embeddings>;
}
