import type { Tokenizer } from '@tenon/core';

/** Breaks a marker in two. It is a noncharacter, which no real text holds. */
const SHIELD = '\ufdd0';

/** A tokenizer with one token for each byte, and after those one for each marker. */
export function byteTokenizer(special: readonly string[], added: readonly string[] = []): Tokenizer {
  const texts = [...special, ...added];
  const markers = new Map(texts.map((text, index) => [text, { id: 256 + index, special: index < special.length }]));
  const bytes = (id: number) => (id < 256 ? Uint8Array.of(id) : new TextEncoder().encode(texts[id - 256]));
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  const anyMarker = new RegExp(
    `(${longestFirst.map((text) => text.replace(/[^\w<>]/g, '\\$&')).join('|') || '(?!)'})`,
    'g',
  );
  const encode = (text: string) =>
    text.split(anyMarker).flatMap((part) => markers.get(part)?.id ?? [...Buffer.from(part.replaceAll(SHIELD, ''))]);
  return {
    vocabulary: { size: 256 + texts.length, bytes, markers },
    shield: (text, which = 'all') =>
      text.replace(anyMarker, (marker) =>
        which === 'all' || markers.get(marker)?.special ? marker.slice(0, 1) + SHIELD + marker.slice(1) : marker,
      ),
    encode,
    encodePrompt: async (text) => encode(text),
    createDecoder() {
      const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
      return { push: (id) => decoder.decode(bytes(id), { stream: true }), end: () => decoder.decode() };
    },
  };
}
