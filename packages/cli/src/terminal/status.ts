import { styleText } from 'node:util';
import type { Progress, Warning } from '@tenon/core';
import { printableLine } from './printable.ts';

const BAR_WIDTH = 24;
/** Smaller files arrive before a bar could be read. */
const LEAST_BYTES_SHOWN = 5e6;
const VERBS = { download: 'Downloading', prepare: 'Preparing' };

/** Prints a warning on stderr. */
export function showWarning({ message }: Pick<Warning, 'message'>): void {
  console.error(`${styleText('yellow', 'warning:', { stream: process.stderr })} ${printableLine(message)}`);
}

/** Draws progress on stderr: a bar that is redrawn in a terminal, and elsewhere a line for each quarter. */
export function progressBar(): (progress: Progress) => void {
  const { stderr } = process;
  const steps = stderr.isTTY ? 100 : 4;
  const drawn = new Map<string, number>();
  return ({ task, subject, done, total }) => {
    const label = `${VERBS[task]} ${printableLine(subject)}`;
    const step = Math.floor((done / total) * steps);
    if (total < LEAST_BYTES_SHOWN || drawn.get(label) === step) return;
    drawn.set(label, step);
    const bar = '#'.repeat(Math.round((step / steps) * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const line = `[${bar}] ${String(((step * 100) / steps) | 0).padStart(3)}% of ${Math.round(total / 1e6)} MB  ${label}`;
    if (!stderr.isTTY) return void stderr.write(`${line}\n`);
    stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}`);
    stderr.clearLine(1);
    if (step === steps) stderr.write('\n');
  };
}
