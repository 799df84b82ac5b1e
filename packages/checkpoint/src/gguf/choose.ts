import { type ModelFile, TenonError } from '@tenon/core';

const PART = /-(\d{5})-of-(\d{5})(?=\.gguf$)/i;
/** Files that lie beside a model and are none: a vision projector, calibration data, a drafting head. */
const ACCESSORY = /mmproj|(?:^|\/)(?:imatrix|mtp-)/i;
/** What llama.cpp takes when no type is named. */
const USUAL_QUANT = 'Q4_K_M';

/** Whether a model's files are of use only as GGUF. */
export function holdsOnlyGguf(listed: readonly ModelFile[]): boolean {
  const has = (pattern: RegExp) => listed.some(({ name }) => pattern.test(name));
  return has(/\.gguf$/i) && !has(/^tokenizer\.json$|\.(?:safetensors|onnx)$/);
}

/** The names of all parts of a split file, from any one of them. A whole file is its only part. */
export function partsOf(name: string): string[] {
  const total = PART.exec(name)?.[2] ?? '';
  const part = (index: number) => name.replace(PART, `-${String(index + 1).padStart(5, '0')}-of-${total}`);
  return Array.from({ length: Number(total) || 1 }, (_, index) => part(index));
}

/** The parts of the GGUF file that a name or a type such as `Q4_K_M` picks among a model's files. */
export function chooseGguf(id: string, listed: readonly ModelFile[], wanted: string | undefined): ModelFile[] {
  const byName = new Map(listed.map((file) => [file.name, file]));
  const name = wanted !== undefined && byName.has(wanted) ? wanted : byQuant(id, [...byName.keys()], wanted);
  return partsOf(name).map((part) => {
    const file = byName.get(part);
    if (file) return file;
    throw new TenonError('model_not_found', `"${id}" is split, and its part ${part} is missing.`, {
      remedy: 'Keep all parts in one folder, under their own names.',
    });
  });
}

function byQuant(id: string, names: string[], quant: string | undefined): string {
  const stems = new Map(
    names
      .filter((name) => /\.gguf$/i.test(name) && !ACCESSORY.test(name))
      .map((name) => [name.replace(PART, ''), name.replace(PART, '-00001-of-$2')]),
  );
  const all = [...stems.values()];
  const named =
    quant === undefined && all.length === 1 ? all : all.filter((name) => hasTag(name, quant ?? USUAL_QUANT));
  // `UD-Q4_K_M` is a type of its own, which may stand beside `Q4_K_M`.
  const [name, ...others] =
    named.length > 1 ? named.filter((name) => !hasTag(name, `UD-${quant ?? USUAL_QUANT}`)) : named;
  if (name !== undefined && others.length === 0) return name;

  const problem = named.length > 1 || quant === undefined ? 'several GGUF files' : `no GGUF file of the type ${quant}`;
  const choices = (named.length > 1 ? named : all).join(', ');
  throw new TenonError('model_not_found', `"${id}" has ${problem}.`, {
    remedy: choices ? `After a colon, give the type or the name of one of: ${choices}.` : 'Leave the type out.',
  });
}

function hasTag(name: string, tag: string): boolean {
  const words = (text: string) => `${text.toUpperCase().replace(/[./]/g, '-')}-`;
  return ['-', '_'].some((before) => `-${words(name)}`.includes(before + words(tag)));
}
