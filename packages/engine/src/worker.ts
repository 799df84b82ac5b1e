import { parentPort } from 'node:worker_threads';
import { serve } from './worker/serve.ts';

if (parentPort) serve(parentPort);
