import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Runs a script of this folder in the Python that `PYTHON` names, with JSON on its input and its output. */
export function askPython<Answer>(script: string, question: unknown): Answer {
  const output = execFileSync(process.env.PYTHON ?? 'python3', [fileURLToPath(new URL(script, import.meta.url))], {
    input: JSON.stringify(question),
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  return JSON.parse(output);
}
