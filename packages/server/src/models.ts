import type { ChatModel } from '@tenon/core';
import { ApiError } from './http/errors.ts';
import { unixTime } from './replies/stamps.ts';

/** The one model that is served, under each of its names. */
export interface Models {
  /** The name in replies. */
  readonly name: string;
  has(name: string): boolean;
  /** Throws a 404 for a name that is not served. A request may leave the name out. */
  check(name: string | null | undefined): void;
  describe(name: string): object;
  list(): object;
}

export function createModels(
  { id: root, contextLength }: ChatModel,
  given: readonly string[] = [],
  embedder?: string,
): Models {
  const [name = root, ...aliases] = given;
  const names = [name, ...aliases];
  const created = unixTime();
  const check: Models['check'] = (wanted) => {
    if (wanted && !names.includes(wanted)) {
      throw new ApiError(404, `The model \`${wanted}\` does not exist. This server has: ${names.join(', ')}.`, 'model');
    }
  };
  const card = (id: string) => ({
    id,
    object: 'model',
    created,
    owned_by: 'tenon',
    root,
    parent: null,
    max_model_len: contextLength ?? null,
    // What Anthropic's clients read.
    type: 'model',
    display_name: id,
    created_at: new Date(created * 1000).toISOString(),
    max_input_tokens: contextLength ?? null,
  });
  const others = embedder ? [{ ...card(embedder), root: embedder, max_model_len: null, max_input_tokens: null }] : [];
  const data = [...names.map(card), ...others];
  return {
    name,
    has: (wanted) => names.includes(wanted),
    check,
    describe(wanted) {
      if (wanted === embedder && others[0]) return others[0];
      check(wanted);
      return card(wanted || name);
    },
    list: () => ({ object: 'list', data, has_more: false, first_id: name, last_id: data.at(-1)?.id }),
  };
}
