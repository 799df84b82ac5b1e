const BYTES = Array.from({ length: 256 }, (_, byte) => byte);
const HIDDEN = BYTES.filter((byte) => byte <= 0x20 || (byte >= 0x7f && byte <= 0xa0) || byte === 0xad);

/** The character that stands for each byte in a byte-level vocabulary: a visible one itself, the others from U+0100. */
export const BYTE_CHARACTERS: readonly string[] = BYTES.map((byte) =>
  String.fromCharCode(HIDDEN.includes(byte) ? 0x100 + HIDDEN.indexOf(byte) : byte),
);

/** The byte that each character code stands for, or -1. */
export const CHARACTER_BYTES: readonly number[] = Array.from({ length: 0x100 + HIDDEN.length }, (_, code) =>
  BYTE_CHARACTERS.indexOf(String.fromCharCode(code)),
);
