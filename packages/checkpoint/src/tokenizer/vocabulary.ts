import type { MarkerToken, Vocabulary } from '@tenon/core';
import { CHARACTER_BYTES } from './byte-level.ts';
import { type AddedToken, stagesOf, type TokenizerJson } from './tokenizer-json.ts';

/** Far above any real vocabulary. It bounds what a damaged file can make Tenon allocate. */
const MAX_SIZE = 2 ** 22;

/** Packs what every token spells into one buffer, so that none of the file's strings need be kept. */
export function buildVocabulary(json: TokenizerJson, added: readonly AddedToken[], byteLevel: boolean): Vocabulary {
  const { vocab, byte_fallback: byteFallback } = json.model;
  const spaced = !byteLevel && [...stagesOf(json.decoder), ...stagesOf(json.pre_tokenizer)].some(writesSpaces);
  const spell = (token: string) => (spaced ? token.replaceAll('▁', ' ') : token);

  const tokens: string[] = [];
  let length = 0;
  function place(token: string, id: number | undefined): void {
    if (id === undefined || !Number.isInteger(id) || id < 0 || id >= MAX_SIZE) throw new Error(`${id} is no token id`);
    tokens[id] = token;
    length += token.length;
  }
  for (const token in vocab) place(token, vocab[token]);
  for (const { content, id } of added) place(content, id);
  const addedIds = new Set(added.map(({ id }) => id));

  const buffer = Buffer.allocUnsafe(3 * length);
  const offsets = new Uint32Array(tokens.length + 1);
  function write(token: string, id: number, start: number): number {
    if (byteFallback && /^<0x[0-9A-F]{2}>$/.test(token)) return buffer.write(token.slice(3, 5), start, 'hex');
    if (!byteLevel || addedIds.has(id)) return buffer.write(spell(token), start);
    for (let index = 0; index < token.length; index++) {
      const byte = CHARACTER_BYTES[token.charCodeAt(index)] ?? -1;
      if (byte < 0) return buffer.write(token, start);
      buffer[start + index] = byte;
    }
    return token.length;
  }
  let end = 0;
  for (let id = 0; id < tokens.length; id++) {
    end += write(tokens[id] ?? '', id, end);
    offsets[id + 1] = end;
  }

  const markers = new Map<string, MarkerToken>();
  for (const { content, id, special = false } of added) {
    if (spell(content).trim() !== '') markers.set(content, { id, special });
  }
  return packed(new Uint8Array(buffer.subarray(0, end)), offsets, markers);
}

/** Apart from the builder, so that the closure holds on to nothing else. */
function packed(bytes: Uint8Array, offsets: Uint32Array, markers: Vocabulary['markers']): Vocabulary {
  return {
    size: offsets.length - 1,
    markers,
    bytes: (id) => bytes.subarray(offsets[id] ?? bytes.length, offsets[id + 1] ?? 0),
  };
}

function writesSpaces(stage: ReturnType<typeof stagesOf>[number]): boolean {
  return stage.type === 'Metaspace' || (stage.type === 'Replace' && stage.pattern?.String === '▁');
}
