/** The element types of a checkpoint that can be read, as safetensors names them, with their bytes. */
export const FLOAT_BYTES = { BF16: 2, F16: 2, F32: 4 } as const;

export type FloatType = keyof typeof FLOAT_BYTES;

export function isFloatType(name: unknown): name is FloatType {
  return typeof name === 'string' && Object.hasOwn(FLOAT_BYTES, name);
}

/** Widens stored numbers to float32, exactly. The result may share the buffer. */
export function toFloat32(type: FloatType, buffer: ArrayBuffer): Float32Array<ArrayBuffer> {
  if (type === 'F32') return new Float32Array(buffer);
  const halves = new Uint16Array(buffer);
  const floats = new Float32Array(halves.length);
  if (type === 'BF16') {
    const bits = new Uint32Array(floats.buffer);
    for (let index = 0; index < halves.length; index++) bits[index] = (halves[index] ?? 0) << 16;
  } else {
    for (let index = 0; index < halves.length; index++) floats[index] = fromFloat16(halves[index] ?? 0);
  }
  return floats;
}

function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return (sign * (exponent ? (fraction + 0x400) * (1 << (exponent - 1)) : fraction)) / 0x1000000;
}
