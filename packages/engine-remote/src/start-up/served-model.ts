import { type Host, type ModelFiles, TenonError } from '@tenon/core';
import { listAt, numberAt, stringAt } from '../fields.ts';
import type { Settings } from '../options.ts';
import type { Server } from './server.ts';

/** The server's name for the model, and how many tokens it takes. */
export async function findServedModel(
  server: Server,
  settings: Settings,
  files: ModelFiles,
  host: Host,
): Promise<{ model: string; contextLength: number }> {
  const cards = new Map(listAt(await server.ask('v1/models'), 'data').map((card) => [stringAt(card, 'id'), card]));
  const names = [...cards.keys()].filter((name) => name !== undefined);
  const wanted = settings.servedModel ?? (names.length === 1 ? names[0] : files.id);
  // llama-server also answers to a model's aliases.
  const model = names.includes(wanted ?? '')
    ? wanted
    : (names.find((name) => listAt(cards.get(name), 'aliases').includes(wanted)) ?? wanted);
  if (model === undefined || !names.includes(model)) {
    throw new TenonError('model_not_found', `${server.label} serves no model named ${JSON.stringify(model)}.`, {
      remedy:
        names.length > 0
          ? `Set servedModel (--engine-model) to one of: ${names.map((name) => JSON.stringify(name)).join(', ')}.`
          : 'It lists none at /v1/models; check the URL.',
      param: 'servedModel',
    });
  }

  // A LoRA adapter has the limit of the model that it names as its parent.
  const card = cards.get(stringAt(cards.get(model), 'parent') ?? model) ?? cards.get(model);
  const reported = await settings.dialect.contextLength(card, server.askIfOffered);
  const limits = [reported, settings.contextLength].filter(
    (limit): limit is number => limit !== undefined && limit > 0,
  );
  if (limits.length > 0) return { model, contextLength: Math.min(...limits) };

  const config = await files.json('config.json');
  const contextLength =
    numberAt(config, 'max_position_embeddings') ?? numberAt(config, 'text_config', 'max_position_embeddings');
  const message = `${server.label} does not report its context limit.`;
  if (!contextLength)
    throw new TenonError('invalid_config', message, { remedy: 'Set contextLength (--max-model-len).' });
  host.warn({
    code: 'context_length_assumed',
    message: `${message} The checkpoint's ${contextLength} tokens are assumed; set contextLength (--max-model-len) if the server has fewer.`,
  });
  return { model, contextLength };
}
