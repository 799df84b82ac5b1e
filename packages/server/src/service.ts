import type { Runtime } from '@tenon/core';
import type { Metrics } from './metrics.ts';
import type { Models } from './models.ts';

/** What the routes of one mounted API share. */
export interface Service {
  runtime: Runtime;
  models: Models;
  metrics: Metrics;
  autoToolChoice: boolean;
}
