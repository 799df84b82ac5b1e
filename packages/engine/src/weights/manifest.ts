import { open, readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { isTensorType } from '../sources/encodings.ts';
import { isPackingName, isWeightFormat, type WeightFormat } from './formats/table.ts';
import type { Place } from './recipe.ts';

export const MANIFEST_FILE = 'tenon-weights.json';
export const WEIGHTS_FILE = 'tenon-weights.bin';
/** Raised whenever an earlier release could not read what is written. */
export const LAYOUT_VERSION = 3;
/** Layout 2 is layout 3 with every matrix in the packing that `weights` names, and with no table for the logits. */
const READABLE_VERSIONS = [2, LAYOUT_VERSION];

/** The two files of a prepared model. */
export interface PreparedSource {
  kind: 'prepared';
  manifest: string;
  weights: string;
}

/** All that is needed to run a prepared file. The graph is built from it at each start. */
export interface Manifest {
  version: number;
  /** The hub id or folder that it was made from. */
  model: string;
  weights: WeightFormat;
  /** The checkpoint's `config.json`. */
  config: Record<string, unknown>;
  places: Record<string, Place>;
  /** The CRC-32 of the weights file followed by the fields that say how to read it. */
  checksum: number;
}

/** Continues the weights file's CRC-32 over the manifest, so that damage to either is noticed. */
export function sealChecksum(manifest: Omit<Manifest, 'checksum'>, ofWeights: number): number {
  return crc32(JSON.stringify([manifest.weights, manifest.config, manifest.places]), ofWeights);
}

export async function readManifest(path: string): Promise<Manifest> {
  let fields: unknown;
  try {
    fields = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw damagedWeights(path, messageOf(error));
  }
  const { version, model, weights, config, places, checksum } = isObject(fields) ? fields : {};
  if (typeof version === 'number' && !READABLE_VERSIONS.includes(version)) {
    throw damagedWeights(path, 'another version of Tenon wrote it');
  }
  const known = isWeightFormat(weights);
  const typed = typeof version === 'number' && typeof model === 'string' && typeof checksum === 'number';
  if (!known || !typed || !isObject(config) || !isPlaces(places)) throw damagedWeights(path, 'fields are missing');
  return { version, model, weights, config, places, checksum };
}

/** Reads the whole file, since a damaged weight would otherwise give wrong answers in silence. */
export async function verifyPrepared({ manifest: manifestPath, weights: path }: PreparedSource): Promise<void> {
  const manifest = await readManifest(manifestPath);
  const checksum = await checksumOf(path).catch((error) => {
    throw damagedWeights(path, messageOf(error));
  });
  if (sealChecksum(manifest, checksum) !== manifest.checksum) throw damagedWeights(path, 'the checksum is wrong');
}

export async function checksumOf(path: string): Promise<number> {
  let checksum = 0;
  const file = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(4 * 2 ** 20);
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      checksum = crc32(buffer.subarray(0, read.bytesRead), checksum);
    }
  } finally {
    await file.close();
  }
  return checksum;
}

export function damagedWeights(path: string, problem: string): TenonError {
  return new TenonError('damaged_file', `The prepared weights in ${path} cannot be used: ${problem}.`, {
    remedy: 'Prepare the folder again with `tenon pull MODEL --to DIR`.',
  });
}

function isPlaces(value: unknown): value is Record<string, Place> {
  const isPlace = (place: unknown) =>
    isObject(place) &&
    Number.isSafeInteger(place.offset) &&
    isTensorType(place.type) &&
    (place.packing === undefined || isPackingName(place.packing));
  return isObject(value) && Object.values(value).every(isPlace);
}
