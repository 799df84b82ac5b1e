import { TenonError } from '@tenon/core';
import { Command } from 'commander';
import { printableLine } from '../terminal/printable.ts';

export function modelsCommand(): Command {
  const command = new Command('models').description('list or remove the models that are cached');
  command
    .command('list', { isDefault: true })
    .description('list downloads, prepared weights and the prefix cache')
    .action(list);
  command
    .command('remove')
    .alias('rm')
    .description("remove a model's prepared weights, and its download from the cache that Python shares")
    .argument('<model...>', 'a name that `tenon models` lists')
    .option('--keep-download', 'remove the prepared weights only')
    .action(remove);
  command.command('clear').description('empty the prefix cache on disk').action(clear);
  return command;
}

async function list(): Promise<void> {
  const { listCachedModels } = await import('@tenon/checkpoint');
  const { describePrefixCache, listPreparedModels } = await import('@tenon/engine');
  const downloads = (await listCachedModels()).map((model) => ({ ...model, kind: 'download' }));
  const prepared = (await listPreparedModels()).map((model) => ({ ...model, kind: model.weights }));
  const entries = [...downloads, ...prepared].sort((one, other) => one.id.localeCompare(other.id));
  const prefixes = await describePrefixCache();
  if (prefixes.entries > 0) entries.push({ ...prefixes, id: '(prefix cache)', kind: `${prefixes.entries} kept` });
  if (entries.length === 0) console.error('No model is cached. Fetch one with `tenon pull`.');
  const width = Math.max(...entries.map(({ id }) => id.length));
  for (const { id, kind, size, folder } of entries) {
    const megabytes = `${Math.ceil(size / 1e6)} MB`;
    console.log(printableLine(`${id.padEnd(width)}  ${kind.padEnd(8)}  ${megabytes.padStart(8)}  ${folder}`));
  }
}

async function clear(): Promise<void> {
  await (await import('@tenon/engine')).clearPrefixCache();
  console.error('The prefix cache is empty.');
}

async function remove(ids: string[], { keepDownload }: { keepDownload?: boolean }): Promise<void> {
  const { removeCachedModel } = await import('@tenon/checkpoint');
  const { removePreparedModel } = await import('@tenon/engine');
  for (const id of ids) {
    const found = [await removePreparedModel(id), !keepDownload && (await removeCachedModel(id))];
    if (!found.includes(true)) {
      throw new TenonError('model_not_found', `There is nothing of "${id}" to remove.`, {
        remedy: 'See `tenon models` for what is cached.',
      });
    }
    console.error(printableLine(`Removed ${id}.`));
  }
}
