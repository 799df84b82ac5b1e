import {
  CHAT_MODEL,
  CHAT_OPERATOR,
  CONTRACT_VERSION,
  type Plugin,
  RUN_OPERATOR,
  type Service,
  TenonError,
} from '@tenon/core';
import type { TraceLine } from './lines.ts';
import { TraceFile } from './trace-file.ts';
import { traceReply } from './trace-reply.ts';
import { traceRun } from './trace-run.ts';

/**
 * Adds to a file of JSON Lines each step's prompt, raw reply, parse, decisions, results and times. Only its owner can
 * read the file, since it holds the whole conversation. A function in place of the path is given each line.
 */
export function trace(path: string | ((line: TraceLine) => void)): Plugin {
  if (!['string', 'function'].includes(typeof path) || !path) {
    throw new TenonError('invalid_config', 'trace() takes the path of a file, or a function.');
  }
  const name = typeof path === 'string' ? 'trace' : 'trace-listener';
  const FILE: Service<Pick<TraceFile, 'write'>> = { name: `${name}-output` };
  return {
    name,
    contract: CONTRACT_VERSION,
    setup(host) {
      const steps = new Map<string | undefined, number>();
      host.provide(FILE, () =>
        typeof path === 'string'
          ? new TraceFile(path, host.warn)
          : {
              write: (place, entry) =>
                path({ format: 1, kind: 'tenon-trace', time: new Date().toISOString(), ...place, ...entry }),
            },
      );
      host.wrap(CHAT_MODEL, async (inner, services) => {
        // First, so that a wrong path is known before a model is fetched.
        await services.get(FILE);
        const model = await inner();
        return { ...model, reply: (request) => model.reply({ ...request, inspect: true }) };
      });
      host.provide(CHAT_OPERATOR, async (services) => {
        const file = await services.get(FILE);
        return (context) => {
          const place = { runId: context.runId, step: steps.get(context.runId) };
          return traceReply(context, (entry) => file.write(place, entry));
        };
      });
      host.provide(RUN_OPERATOR, async (services) => {
        const file = await services.get(FILE);
        return ({ model, runId }) =>
          traceRun(model, {
            write: (entry) => file.write({ runId, step: steps.get(runId) }, entry),
            onStep: (step) => (step === undefined ? steps.delete(runId) : steps.set(runId, step)),
          });
      });
    },
  };
}
