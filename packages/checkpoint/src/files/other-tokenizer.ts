import { type Host, type JsonObject, type ModelFiles, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { withMadeFiles } from './made-files.ts';

const CONFIG = 'tokenizer_config.json';
const VOCABULARY = /^(?:tokenizer|added_tokens|vocab)\.json$/;
const NAMES = /^special_tokens_map\.json$/;
const TEMPLATE = /^chat_template\.(?:jinja|json)$|^additional_chat_templates\//;

/** A model with another's tokenizer. As in vLLM the chat template comes with it, if it has one. */
export async function withTokenizer(model: ModelFiles, other: ModelFiles, host: Host): Promise<ModelFiles> {
  const [own, offered, ownConfig, config] = await Promise.all([
    model.list(),
    other.list(),
    model.json(CONFIG),
    other.json(CONFIG),
  ]);
  const offers = (pattern: RegExp) => offered.some(({ name }) => pattern.test(name));
  if (!offers(/^tokenizer\.json$/)) {
    throw new TenonError('unsupported_model', `The tokenizer "${other.id}" has no tokenizer.json.`);
  }
  const hasTemplate = offers(TEMPLATE) || Boolean(config?.chat_template);
  const replaced = [VOCABULARY, ...(offers(NAMES) ? [NAMES] : []), ...(hasTemplate ? [TEMPLATE] : [])];
  const isReplaced = (name: string) => replaced.some((pattern) => pattern.test(name));
  const borrowed = [
    ...own.filter(({ name }) => name !== CONFIG && !isReplaced(name)).map((file) => ({ file, from: model })),
    ...offered.filter(({ name }) => isReplaced(name)).map((file) => ({ file, from: other })),
  ];
  await requireSameIds(model, other);
  const { added_tokens_decoder: _, chat_template: template = null, ...settings } = ownConfig ?? {};
  const merged = { ...settings, ...config, ...(!hasTemplate && { chat_template: template }) };
  return withMadeFiles(model.id, borrowed, { [CONFIG]: () => merged }, host);
}

/** A stranger's tokenizer would give garbage and no error. Added tokens may differ, so half must agree. */
async function requireSameIds(model: ModelFiles, other: ModelFiles): Promise<void> {
  const own = Object.entries((await model.json('vocab.json')) ?? {});
  if (own.length === 0) return;
  const bpe = (await other.json('tokenizer.json'))?.model;
  const vocabulary = (isObject(bpe) && isObject(bpe.vocab) ? bpe.vocab : {}) as JsonObject;
  if (2 * own.filter(([text, id]) => vocabulary[text] === id).length >= own.length) return;
  throw new TenonError('invalid_config', `The tokenizer "${other.id}" has other tokens than the model "${model.id}".`, {
    remedy: 'Name the tokenizer that the model was trained with.',
  });
}
