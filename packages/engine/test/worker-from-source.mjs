import { register } from 'tsx/esm/api';

register();
await import('../src/worker.ts');
