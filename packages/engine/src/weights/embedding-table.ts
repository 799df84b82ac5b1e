import { readSync } from 'node:fs';
import { bytesOf, decode } from '../sources/encodings.ts';
import type { Place } from './recipe.ts';

/** A table in the weights file, and what its rows are multiplied by. */
export interface EmbeddingTable extends Place {
  width: number;
  factor: number;
}

/** Reads tokens' rows from the open weights file. A pass needs few, so the table is never held in memory. */
export function lookUp(descriptor: number, table: EmbeddingTable, tokens: readonly number[]): Float32Array {
  const rowBytes = bytesOf(table.type, table.width);
  const bytes = new Uint8Array(tokens.length * rowBytes);
  for (const [index, token] of tokens.entries()) {
    readSync(descriptor, bytes, index * rowBytes, rowBytes, table.offset + token * rowBytes);
  }
  const rows = decode(table.type, bytes);
  for (let index = 0; index < rows.length; index++) rows[index] = (rows[index] ?? 0) * table.factor;
  return rows;
}
