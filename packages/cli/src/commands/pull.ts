import { MODEL_FILES } from '@tenon/core';
import { Command, Option } from 'commander';
import { withHost } from '../open.ts';
import { printableLine } from '../terminal/printable.ts';
import { progressBar } from '../terminal/status.ts';

interface PullFlags {
  revision?: string;
  weights?: 'int8' | 'float32';
  onnxFile?: string;
  to?: string;
}

export function pullCommand(): Command {
  return new Command('pull')
    .description('fetch and prepare a model, so that it starts quickly and offline')
    .argument('[model]', 'a hub id or a folder (default: ibm-granite/granite-4.0-350m)')
    .option('--revision <revision>', 'a branch, tag or commit on the hub')
    .addOption(
      new Option('--weights <format>', 'the format of the weights (default: int8)').choices(['int8', 'float32']),
    )
    .option('--onnx-file <name>', "fetch this ONNX export among the model's files")
    .option('--to <folder>', 'also write a folder that an app can ship')
    .action(async (model: string | undefined, flags: PullFlags) => {
      const { prepareModel } = await import('@tenon/engine');
      const folder = await withHost({ ...flags, model }, async (host) =>
        prepareModel(await host.get(MODEL_FILES), { ...flags, progress: progressBar(), signal: host.signal }),
      );
      console.log(printableLine(folder));
    });
}
