import { parentPort } from 'node:worker_threads';
import './worker-from-source.mjs';

// The engine's own worker, which dies when asked to read token 1 twice in a row.
parentPort.on('message', ({ name, parameters }) => {
  if (name === 'pass' && parameters[0].some(({ tokens }) => tokens.join() === '1,1')) process.exit(9);
});
