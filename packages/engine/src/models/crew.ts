import type { Hand } from '../weights/preparing/hand.ts';
import { WorkerClient } from '../worker/client.ts';

/** Runs `work` with a worker for each thread, and ends them afterwards. */
export async function withCrew<T>(
  threads: number,
  workerPath: string | undefined,
  work: (hands: [Hand, ...Hand[]]) => Promise<T>,
): Promise<T> {
  const workers = Array.from({ length: threads }, () => new WorkerClient(workerPath));
  const hands = workers.map(
    (worker): Hand => ({
      survey: (...parameters) => worker.call('survey', ...parameters),
      store: (task) => worker.call('store', task),
      calibrate: (...parameters) => worker.call('calibrate', ...parameters),
    }),
  );
  try {
    return await work(hands as [Hand, ...Hand[]]);
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}
