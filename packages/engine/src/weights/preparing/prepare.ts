import { truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeArchitecture } from '../../architectures/describe.ts';
import { requireTensor, type StoredTensor, type Tensor, type TensorFiles } from '../../sources/tensor.ts';
import { bytesOfPart } from '../formats/packing.ts';
import { PACKINGS, type WeightFormat } from '../formats/table.ts';
import { checksumOf, LAYOUT_VERSION, MANIFEST_FILE, sealChecksum, WEIGHTS_FILE } from '../manifest.ts';
import { type Plan, planOf } from '../plan.ts';
import { keyOf, type Place, type Recipe } from '../recipe.ts';
import { gainsOf } from './gains.ts';
import type { Hand, Task } from './hand.ts';
import { writing } from './writing.ts';

const ALIGNMENT = 64;

/** A checkpoint to prepare, and the folder to write into. */
export interface Preparation {
  model: string;
  config: Record<string, unknown>;
  tensors: TensorFiles;
  weights: WeightFormat;
  folder: string;
}

interface Step extends Task {
  /** The bytes of the checkpoint that it reads. */
  size: number;
}

/**
 * Writes the weights file and its manifest, with each hand holding one matrix at a time. To balance the matrices, it
 * surveys their weights, and stores a rough model and runs it to see their inputs. Then it stores them for good.
 * `report` may throw, which stops the work.
 */
export async function prepareWeights(
  job: Preparation,
  hands: readonly [Hand, ...Hand[]],
  report: (done: number, total: number) => void,
): Promise<void> {
  const { model, config, weights, folder } = job;
  const path = join(folder, WEIGHTS_FILE);
  const plan = planOf(describeArchitecture(config), weights, (name) => job.tensors.get(name)?.type);
  const { steps, places, size } = layOut(plan, job.tensors, path);
  const balances = plan.recipes.filter((recipe) => recipe.kind === 'balance');
  const among = (recipes: Recipe[]) => {
    const keys = new Set(recipes.map(keyOf));
    return steps.filter(({ recipe }) => keys.has(keyOf(recipe)));
  };
  const readers = among(balances.flatMap((balance) => balance.readers));
  const later = [...among(balances), ...readers];
  const once = steps.filter((step) => !later.includes(step));
  // Calibration has no use for the logits, so the head is left as zeros.
  const rough = among(balances.flatMap((balance) => [balance, ...(balance.head ? [] : balance.readers)]));

  const sum = (some: Step[]) => some.reduce((bytes, { size }) => bytes + size, 0);
  const [total, work] = [sum(steps), sum(steps) + sum(rough)];
  let done = 0;
  const share = (some: Step[], act: (hand: Hand, step: Step) => Promise<unknown>) =>
    shareOut(some, hands, async (hand, step) => {
      report(Math.floor((done / work) * total), total);
      await act(hand, step);
      done += step.size;
    });

  await writing(folder, writeFile(path, ''));
  await writing(folder, truncate(path, size));
  const squares = new Map<string, Float32Array>();
  await shareOut(readers, hands, async (hand, { recipe, stored }) => {
    report(0, total);
    if (recipe.kind === 'matrix') squares.set(keyOf(recipe), await hand.survey(recipe, stored));
  });
  await share(once, (hand, step) => hand.store(step));
  await share(rough, (hand, step) => hand.store({ ...step, rough: true }));
  const seen = rough.length > 0 ? await hands[0].calibrate({ path, config, weights, places }, hands.length) : undefined;

  const gains = new Map<string, Float32Array>();
  for (const balance of balances) {
    const ofWeights = balance.readers.flatMap((reader) => squares.get(keyOf(reader)) ?? []);
    const own = gainsOf(ofWeights, seen?.get(keyOf(balance)));
    for (const recipe of [balance, ...balance.readers]) gains.set(keyOf(recipe), own);
  }
  await share(later, (hand, step) => hand.store({ ...step, gains: gains.get(keyOf(step.recipe)) }));

  const manifest = { version: LAYOUT_VERSION, model, weights, config, places };
  const checksum = sealChecksum(manifest, await checksumOf(path));
  await writing(folder, writeFile(join(folder, MANIFEST_FILE), JSON.stringify({ ...manifest, checksum })));
  report(total, total);
}

/** Gives each weight its place in the file, having checked that the checkpoint has it. */
function layOut({ recipes, packingOf }: Plan, tensors: TensorFiles, path: string) {
  const places: Record<string, Place> = {};
  let end = 0;
  const steps = recipes.map((recipe): Step => {
    const tensor = requireTensor(tensors, recipe.tensor, recipe.shape);
    const packing = recipe.kind === 'matrix' ? packingOf(recipe) : undefined;
    const offset = Math.ceil(end / ALIGNMENT) * ALIGNMENT;
    const { read, written } = sizesOf(recipe, tensor, packingOf);
    end = offset + written;
    places[keyOf(recipe)] = { offset, type: tensor.type, packing };
    return { recipe, stored: tensors.get(recipe.tensor) as StoredTensor, path, offset, packing, size: read };
  });
  return { steps, places, size: end };
}

function sizesOf(recipe: Recipe, { rowBytes }: Tensor, packingOf: Plan['packingOf']) {
  if (recipe.kind === 'table') return { read: recipe.shape[0] * rowBytes, written: recipe.shape[0] * rowBytes };
  if (recipe.kind !== 'matrix')
    return { read: 0, written: (recipe.shape.at(-1) ?? 0) * Float32Array.BYTES_PER_ELEMENT };
  const parts = PACKINGS[packingOf(recipe)].parts(recipe.count, recipe.shape[1]);
  return { read: recipe.count * rowBytes, written: parts.reduce((bytes, part) => bytes + bytesOfPart(part), 0) };
}

/** Each hand takes the next step when it is free. After a failure none is begun, and those under way are awaited. */
async function shareOut(steps: Step[], hands: readonly Hand[], act: (hand: Hand, step: Step) => Promise<void>) {
  const waiting = steps.toReversed();
  const failures: unknown[] = [];
  await Promise.all(
    hands.map(async (hand) => {
      for (let step = waiting.pop(); step && failures.length === 0; step = waiting.pop()) {
        await act(hand, step).catch((error) => failures.push(error));
      }
    }),
  );
  if (failures.length > 0) throw failures[0];
}
