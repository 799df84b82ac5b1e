import { TenonError } from '@tenon/core';
import { type BareFormat, bareFormat } from './bare-format.ts';
import { type ListFormat, listFormat } from './list-format.ts';
import type { TaggedFormat } from './tagged-description.ts';
import { type CallFormat, taggedFormat } from './tagged-format.ts';

/** A call format as plain data, in one of the kit's three layouts. */
export type CallDescription =
  ({ layout: 'tagged' } & TaggedFormat) | ({ layout: 'list' } & ListFormat) | ({ layout: 'bare' } & BareFormat);

/** The reader, the grammar and the writer that a description stands for. */
export function describedFormat(description: CallDescription): CallFormat {
  const { layout, ...format } = description;
  if (layout === 'tagged') return taggedFormat(format as TaggedFormat);
  if (layout === 'list') return listFormat(format as ListFormat);
  if (layout === 'bare') return bareFormat(format as BareFormat);
  throw new TenonError('invalid_config', `The layout ${JSON.stringify(layout)} is none of tagged, list and bare.`);
}
