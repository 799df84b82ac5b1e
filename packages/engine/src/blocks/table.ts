import { type Attention, attention } from './attention.ts';
import type { Block } from './block.ts';
import { type Mlp, mlp } from './mlp.ts';

export type Mixer = Attention;
export type FeedForward = Mlp;

type Description = Mixer | FeedForward;

const BLOCKS: { [Each in Description as Each['kind']]: Block<Each> } = { attention, mlp };

export function blockOf(description: Description): Block<Description> {
  return BLOCKS[description.kind];
}
