let halves: Float32Array | undefined;

/** Every float16, by its bits. */
export function float16Values(): Float32Array {
  halves ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromFloat16(bits));
  return halves;
}

export function decodeFloat32(bytes: Uint8Array): Float32Array {
  const { buffer, byteOffset, length } = aligned(bytes);
  return new Float32Array(buffer, byteOffset, length / 4);
}

export function decodeFloat16(
  bytes: Uint8Array,
  floats: Float32Array = new Float32Array(bytes.length / 2),
): Float32Array {
  const words = wordsOf(bytes);
  const values = float16Values();
  for (let index = 0; index < words.length; index++) floats[index] = values[words[index] ?? 0] ?? 0;
  return floats;
}

export function decodeBfloat16(
  bytes: Uint8Array,
  floats: Float32Array = new Float32Array(bytes.length / 2),
): Float32Array {
  const words = wordsOf(bytes);
  const bits = new Int32Array(floats.buffer, floats.byteOffset, words.length);
  for (let index = 0; index < words.length; index++) bits[index] = (words[index] as number) << 16;
  return floats;
}

function wordsOf(bytes: Uint8Array): Uint16Array {
  const { buffer, byteOffset, length } = aligned(bytes);
  return new Uint16Array(buffer, byteOffset, length / 2);
}

function aligned(bytes: Uint8Array): Uint8Array {
  return bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
}

function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return (sign * (exponent ? (fraction + 0x400) * (1 << (exponent - 1)) : fraction)) / 0x1000000;
}
