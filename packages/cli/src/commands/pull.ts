import { MODEL_FILES } from '@tenon/core';
import type { WeightFormat } from '@tenon/engine';
import { Command } from 'commander';
import { weightsOption } from '../flags/engine-flags.ts';
import { TOKENIZER_FLAG } from '../flags/model-flags.ts';
import { withHost } from '../open.ts';
import { printableLine } from '../terminal/printable.ts';
import { progressBar, showWarning } from '../terminal/status.ts';

interface PullFlags {
  revision?: string;
  tokenizer?: string;
  weights?: WeightFormat;
  onnxFile?: string;
  to?: string;
}

export function pullCommand(): Command {
  return new Command('pull')
    .description('fetch and prepare a model, so that it starts quickly and offline')
    .argument('[model]', 'a hub id, a folder or a GGUF file (default: ibm-granite/granite-4.0-350m)')
    .option('--revision <revision>', 'a branch, tag or commit on the hub')
    .option(...TOKENIZER_FLAG)
    .addOption(weightsOption())
    .option('--onnx-file <name>', "fetch this ONNX export among the model's files")
    .option('--to <folder>', 'also write a folder that an app can ship')
    .action(async (named: string | undefined, flags: PullFlags) => {
      const { prepareModel } = await import('@tenon/engine');
      const model = named ?? (await import('@tenon/standard')).DEFAULT_MODEL;
      const { weights, onnxFile, to } = flags;
      const options = { weights, onnxFile, to, progress: progressBar(), warn: showWarning };
      const folder = await withHost({ ...flags, model }, async (host) =>
        prepareModel(await host.get(MODEL_FILES), { ...options, signal: host.signal }),
      );
      console.log(printableLine(folder));
    });
}
