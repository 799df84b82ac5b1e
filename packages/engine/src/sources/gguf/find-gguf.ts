import { type ModelFiles, TenonError } from '@tenon/core';
import { unsupported } from '../../architectures/config.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { bytesOf, encodingOf, isTensorType, TENSOR_TYPES } from '../encodings.ts';
import { damaged } from '../files.ts';
import { withExpertsApart } from '../stacked-experts.ts';
import type { StoredTensor } from '../tensor.ts';
import { FAMILIES, type Family } from './families.ts';
import { type GgufTensor, headerOf } from './header.ts';
import { layersOf } from './llama-config.ts';
import { renamed } from './names.ts';

/** A GGUF file, whole or split. All that can be wrong with its header is found before the weights are fetched. */
export async function findGguf(files: ModelFiles): Promise<Checkpoint | undefined> {
  const fields = await files.json('gguf.json');
  if (!fields) return undefined;
  const header = headerOf(fields);
  const family = FAMILIES.get(header.architecture);
  if (!family) {
    const known = [...FAMILIES.keys()].join(', ');
    throw unsupported(`the GGUF architecture ${JSON.stringify(header.architecture)}; it knows ${known}`);
  }
  const weights = [...header.tensors.values()].filter(({ values }) => !values);
  for (const tensor of weights) checkExtent(tensor);
  const config = family.config(header);
  const layers = layersOf(header).length;
  const joined = family.joined?.(header) ?? {};
  const restored = weights
    .filter(({ name }) => Number(/^blk\.(\d+)\./.exec(name)?.[1] ?? -1) < layers)
    .flatMap((tensor) => takeApart(tensor, joined))
    .map((tensor) => restore(tensor, family, Number(config.head_dim)));
  const tensors = [...withExpertsApart(new Map(restored))];
  const homes = new Set(weights.map(({ file }) => file));
  const shards = (await files.list()).filter(({ name }) => homes.has(name));

  async function fetch() {
    const paths = new Map<string, string>();
    for (const { name } of shards) paths.set(name, await files.path(name));
    return new Map(tensors.map(([name, tensor]) => [name, { ...tensor, path: paths.get(tensor.path) ?? '' }]));
  }
  return { config, shards, types: new Map(tensors.map(([name, { type }]) => [name, type])), fetch };
}

function checkExtent({ name, type, shape, file, room }: GgufTensor): void {
  const quoted = JSON.stringify(name);
  if (!isTensorType(type)) {
    throw new TenonError('unsupported_model', `${file} holds ${quoted} in the type ${type}, which Tenon cannot read.`, {
      remedy: `Use a file of the types ${TENSOR_TYPES.join(', ')}, or serve this one with llama-server.`,
    });
  }
  if ((shape.at(-1) ?? 1) % encodingOf(type).size)
    throw damaged(file, `a row of ${quoted} is no whole number of blocks`);
  const count = shape.reduce((product, side) => product * side, 1);
  if (bytesOf(type, count) > room) throw damaged(file, `${quoted} runs into the next tensor, or past the end`);
}

function takeApart(tensor: GgufTensor, joined: Record<string, [string, string, number]>): GgufTensor[] {
  const {
    name,
    type,
    offset,
    shape: [height = 0, width = 0, ...more],
  } = tensor;
  const [stem, [upper, lower, rows] = []] =
    Object.entries(joined).find(([own]) => name.endsWith(`.${own}.weight`)) ?? [];
  if (!stem || !upper || !lower || !rows || rows >= height || more.length > 0 || !isTensorType(type)) return [tensor];
  const below = offset + bytesOf(type, (height - rows) * width);
  return [
    { ...tensor, name: name.replace(stem, upper), shape: [height - rows, width] },
    { ...tensor, name: name.replace(stem, lower), shape: [rows, width], offset: below },
  ];
}

/** A tensor that the family has no place for is refused, since the model would answer wrongly without it. */
function restore(
  { name, type, shape, file, offset }: GgufTensor,
  family: Family,
  headSize: number,
): [string, StoredTensor] {
  const original = renamed(name, family.names);
  if (!original) throw unsupported(`a GGUF model with the tensor ${JSON.stringify(name)}`);
  const tensor: StoredTensor = { path: file, type, shape, offset };
  if (family.interleaved && /\.attn_[qk]\./.test(name)) tensor.interleavedHead = headSize;
  if (family.normShift && /(?<!ssm_)norm\.weight$/.test(name)) tensor.shift = family.normShift;
  if (name.endsWith('.ssm_a')) tensor.exponentiated = true;
  return [original, tensor];
}
