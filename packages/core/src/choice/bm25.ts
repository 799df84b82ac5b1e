import { LRUCache } from 'lru-cache';
import MiniSearch from 'minisearch';
import type { ToolDefinition } from '../contracts/messages.ts';
import type { ToolRanker } from '../contracts/ranking.ts';
import { CONTRACT_VERSION, type Plugin } from '../host/plugin.ts';
import { TOOL_RANKER } from '../host/services.ts';
import { isObject } from '../json.ts';
import { subschemasOf } from '../schema/references.ts';
import { termsOf } from './terms.ts';

/** Runs of one runtime may each have their own list of tools. */
const MAX_INDEXES = 8;
const FIELDS = ['name', 'description', 'parameters'];

/** The default ranker: BM25 over each tool's name, description and parameters. */
export const bm25Ranking: Plugin = {
  name: 'bm25-ranking',
  contract: CONTRACT_VERSION,
  setup: (host) => host.provide(TOOL_RANKER, createRanker),
};

function createRanker(): ToolRanker {
  const indexes = new LRUCache<string, MiniSearch>({ max: MAX_INDEXES });
  return {
    async rank(queries, tools) {
      const key = JSON.stringify(tools.map(({ name, description, parameters }) => [name, description, parameters]));
      const index = indexes.get(key) ?? indexOf(tools);
      indexes.set(key, index);
      return queries.map((query) =>
        index
          .search(query, { tokenize: (text) => [...new Set(termsOf(text))] })
          // MiniSearch multiplies BM25 by the number of words found, which buries the second tool of a request for two.
          .map(({ id, score, queryTerms }) => ({ name: id, score: score / queryTerms.length }))
          .sort((a, b) => b.score - a.score),
      );
    },
  };
}

function indexOf(tools: readonly ToolDefinition[]): MiniSearch {
  const index = new MiniSearch({ idField: 'name', fields: FIELDS, tokenize: termsOf });
  index.addAll(
    tools.map(({ name, description, parameters }) => ({ name, description, parameters: wordsIn(parameters) })),
  );
  return index;
}

/** What a schema says in words: its keys, descriptions and listed values. */
function wordsIn(parameters: ToolDefinition['parameters']): string {
  return subschemasOf(parameters ?? {})
    .flatMap(({ properties, description, enum: values }) => [
      isObject(properties) ? Object.keys(properties) : [],
      description,
      values,
    ])
    .flat()
    .filter((part) => typeof part === 'string')
    .join(' ');
}
