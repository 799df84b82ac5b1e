import type { Mamba } from '../blocks/mamba.ts';
import type { Config } from './config.ts';

/** The bounds of Mamba's steps, if there are any. No upper bound is written as infinity, null or an object. */
export function stepRangeOf(config: Config): Mamba['stepRange'] {
  const [least, most] = config.list('time_step_limit').map((end) => (Number.isFinite(end) ? Number(end) : undefined));
  return least || most ? [least ?? 0, most ?? Infinity] : undefined;
}
