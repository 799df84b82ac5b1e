import { type Attention, attention } from './attention.ts';
import type { Block } from './block.ts';
import { type Experts, experts } from './experts.ts';
import { type GatedDelta, gatedDelta } from './gated-delta.ts';
import { type Mamba, mamba } from './mamba.ts';
import { type Mlp, mlp } from './mlp.ts';
import { type ShortConvolution, shortConvolution } from './short-convolution.ts';

export type Mixer = Attention | GatedDelta | Mamba | ShortConvolution;
export type FeedForward = Mlp | Experts;

type Description = Mixer | FeedForward;

const BLOCKS: { [Each in Description as Each['kind']]: Block<Each> } = {
  attention,
  'gated-delta': gatedDelta,
  mamba,
  'short-convolution': shortConvolution,
  mlp,
  experts,
};

export function blockOf(description: Description): Block<Description> {
  return BLOCKS[description.kind];
}
