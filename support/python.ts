import { fileURLToPath } from 'node:url';
import { run } from './commands.ts';
import { python, ROOT } from './needs.ts';

/** Runs a Python script, with JSON on its input and its output. */
export async function askPython<Answer>(script: URL, question: unknown): Promise<Answer> {
  return JSON.parse((await run(python(), [fileURLToPath(script)], ROOT, JSON.stringify(question))).stdout);
}
