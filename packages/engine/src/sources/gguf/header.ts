import { isObject } from '@tenon/core/internal';
import { Config } from '../../architectures/config.ts';

/** A tensor as the file names and holds it. `room` is the bytes before the next one or the end. */
export interface GgufTensor {
  name: string;
  type: string;
  shape: number[];
  file: string;
  offset: number;
  room: number;
  /** Given for RoPE's factors. */
  values?: number[];
}

/** A GGUF file's header, which `checkpoint()` has read and offers as `gguf.json`. */
export interface Header {
  architecture: string;
  /** The entries under the architecture's name. */
  settings: Config;
  tensors: ReadonlyMap<string, GgufTensor>;
}

export function headerOf(fields: Record<string, unknown>): Header {
  const index = new Config(fields, 'gguf.json');
  const tensors = index.list('tensors') as GgufTensor[];
  return {
    architecture: index.text('architecture'),
    settings: new Config(isObject(fields.settings) ? fields.settings : {}, 'GGUF header'),
    tensors: new Map(tensors.map((tensor) => [tensor.name, tensor])),
  };
}
