import { TenonError } from '@tenon/core';
import type OpenAI from 'openai';
import { APIError } from 'openai';
import { z } from 'zod';
import type { Connection } from './connection.ts';

/** What an endpoint tells of its model. */
export interface ServedModel {
  id: string;
  contextLength?: number | undefined;
  isLlamaServer?: boolean;
  dropsPastCalls?: boolean;
  /** For a request that sets none. */
  temperature?: number | undefined;
}

const tokens = z.number().int().positive().optional().catch(undefined);
const entry = z.object({
  id: z.string().min(1),
  owned_by: z.string().optional().catch(undefined),
  max_model_len: tokens,
  context_length: tokens,
  context_window: tokens,
  max_context_length: tokens,
  meta: z.object({ n_ctx: tokens }).optional().catch(undefined),
});
const listing = z.union([z.array(entry), z.object({ data: z.array(entry) }).transform(({ data }) => data)]);
const properties = z.object({
  chat_template_caps: z.object({ supports_tool_calls: z.boolean().optional() }).optional(),
  default_generation_settings: z.object({ n_ctx: tokens, params: z.object({ temperature: z.number() }) }),
});

const NO_SUCH_ROUTE: unknown[] = [403, 404, 405, 501];
const MAX_NAMES_SHOWN = 20;
/** What llama-server samples at when neither the model's file nor its own command line says. */
const STOCK_TEMPERATURE = 0.8;

/** The endpoint's models, or `undefined` if it does not list them, as some gateways do not. */
export async function listModels(client: OpenAI, signal: AbortSignal) {
  try {
    return listing.safeParse(await client.get('/models', { signal })).data;
  } catch (error) {
    if (error instanceof APIError && NO_SUCH_ROUTE.includes(error.status)) return undefined;
    throw error;
  }
}

/** The model of this name, or else the only one. A name need not be listed, since many endpoints take aliases. */
export async function findModel(
  { client, label }: Connection,
  named: string | undefined,
  signal: AbortSignal,
): Promise<ServedModel> {
  const models = await listModels(client, signal);
  const only = models?.length === 1 ? models[0] : undefined;
  const id = named || only?.id;
  if (id === undefined) {
    const names = models?.slice(0, MAX_NAMES_SHOWN).map((model) => model.id);
    const problem = models?.length ? `has ${models.length} models: ${names?.join(', ')}` : 'lists no models';
    const remedy = `${models?.length ? 'Name' : 'Check the address and the key, or name'} one with --engine-model (model).`;
    throw new TenonError('invalid_config', `${label} ${problem}.`, { remedy, param: 'model' });
  }
  const model = models?.find((one) => one.id === id) ?? (only?.owned_by === 'llamacpp' ? only : undefined);
  const contextLength =
    model?.max_model_len ??
    model?.meta?.n_ctx ??
    model?.context_length ??
    model?.context_window ??
    model?.max_context_length;
  if (model?.owned_by !== 'llamacpp') return { id, contextLength };

  const props = await client
    .get(`${client.baseURL.replace(/\/v1$/, '')}/props`, { signal, query: { model: id } })
    .catch(() => undefined);
  const { default_generation_settings: settings, chat_template_caps: abilities } =
    properties.safeParse(props).data ?? {};
  // As on every engine, a model that does not ask to be sampled is greedy.
  const isStock = settings && Math.fround(settings.params.temperature) === Math.fround(STOCK_TEMPERATURE);
  return {
    id,
    contextLength: contextLength ?? settings?.n_ctx,
    isLlamaServer: true,
    dropsPastCalls: abilities?.supports_tool_calls === false,
    temperature: isStock ? 0 : undefined,
  };
}
