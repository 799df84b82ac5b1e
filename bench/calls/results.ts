import type { Completion } from '../../support/server.ts';

/** What one server did on one row. */
export interface Tally {
  seconds: number;
  /** For prose: the time to read the context, which is not in `seconds`. */
  contextSeconds?: number;
  requests: number;
  replyTokens: number;
  /** For questions: how many answers were right. */
  correct?: number;
  /** The wrong answers, by the question's id. */
  misses: Record<string, Completion>;
  /** The message of each request that was refused. */
  errors: string[];
  peakBytes?: number | undefined;
}

/** One kind of work, on both servers. */
export interface RowResult {
  row: string;
  title: string;
  /** How many times as fast Tenon was. */
  ratio: number;
  tenon: Tally;
  peer: Tally;
  peerArgs: string[];
}

/** What `bench:calls` writes with `--json`, and what the chart is drawn from. */
export interface Results {
  cpu: string;
  threads: number;
  model: string;
  peer: { version: string; features: string };
  trials: { name: string; args: string[]; seconds: number }[];
  rows: RowResult[];
}

/** The results as a Markdown table. */
export function tableOf({ rows }: Results): string {
  const lines = [
    ['Work', 'Tenon', 'llama-server', 'Ratio'],
    ['---', '---', '---', '---'],
  ];
  const add = (title: string, row: RowResult, cell: (tally: Tally) => string, ratio = '') =>
    lines.push([title, cell(row.tenon), cell(row.peer), ratio]);
  for (const row of rows) {
    const { tenon, peer } = row;
    const time = (tally: Tally) => `${tally.seconds.toFixed(1)} s, ${tally.replyTokens} tokens`;
    add(row.title, row, time, row.ratio.toFixed(2));
    if (tenon.correct !== undefined) {
      add('- correct answers', row, (tally) => `${tally.correct} of ${tally.requests}`);
    }
    if (tenon.contextSeconds && peer.contextSeconds) {
      const ratio = peer.contextSeconds / tenon.contextSeconds;
      add('- reading the context', row, (tally) => `${tally.contextSeconds?.toFixed(1)} s`, ratio.toFixed(2));
    }
    if (tenon.peakBytes && peer.peakBytes) {
      const size = (tally: Tally) => `${Math.round((tally.peakBytes ?? 0) / 2 ** 20)} MiB`;
      add('- peak memory', row, size, (tenon.peakBytes / peer.peakBytes).toFixed(2));
    }
    if (tenon.errors.length + peer.errors.length > 0) add('- refused', row, (tally) => String(tally.errors.length));
  }
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
