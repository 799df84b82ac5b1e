import {
  CONTRACT_VERSION,
  EMBEDDER,
  type Embedder,
  type Plugin,
  TOOL_RANKER,
  type ToolDefinition,
  type ToolRanker,
} from '@tenon/core';
import { LRUCache } from 'lru-cache';

/** As many as one request can name. */
const MAX_VECTORS = 16_384;
const MAX_TEXT_LENGTH = 1000;
/**
 * What the best match by words adds to a tool's score, beside its cosine less the mean cosine of all the tools.
 * `npm run bench:agent -- --rows ranking --hybrid` shows what a change does.
 */
const WORDS_WEIGHT = 0.2;

/** Ranks tools by meaning as well as by words. It needs an `EMBEDDER`, and builds on the ranker that it replaces. */
export function hybridRanking(): Plugin {
  return {
    name: 'hybrid-ranking',
    contract: CONTRACT_VERSION,
    setup: (host) =>
      host.wrap(TOOL_RANKER, async (inner, services) => blend(await inner(), await services.get(EMBEDDER))),
  };
}

function blend(byWords: ToolRanker, embedder: Embedder): ToolRanker {
  const cache = new LRUCache<string, Float32Array>({ max: MAX_VECTORS });

  async function vectorsOf(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const known = new Map(texts.map((text) => [text, cache.get(text)]));
    const missing = [...known.keys()].filter((text) => !known.get(text));
    const { vectors } = missing.length > 0 ? await embedder.embed(missing, { signal }) : { vectors: [] };
    for (const [index, text] of missing.entries()) {
      const vector = vectors[index] as Float32Array;
      const length = Math.sqrt(dot(vector, vector)) || 1;
      const unit = vector.map((value) => value / length);
      known.set(text, unit);
      cache.set(text, unit);
    }
    return texts.map((text) => known.get(text) as Float32Array);
  }

  return {
    async rank(queries, tools, signal) {
      const asked = queries.filter((query) => query.trim());
      const [matches, vectors] = await Promise.all([
        byWords.rank(queries, tools, signal),
        vectorsOf([...tools.map(textOf), ...asked], signal),
      ]);
      const ofTools = vectors.slice(0, tools.length);
      return queries.map((query, index) => {
        if (!asked.includes(query)) return [];
        const ofQuery = vectors[tools.length + asked.indexOf(query)] as Float32Array;
        const cosines = ofTools.map((vector) => dot(vector, ofQuery));
        // Models differ in the cosine that they give to unrelated texts, and most tools are unrelated.
        const usual = cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
        const ranked = matches[index] ?? [];
        const shares = new Map(ranked.map(({ name, score }) => [name, score / (ranked[0]?.score ?? 1)]));
        return tools
          .map(({ name }, place) => ({
            name,
            score: Math.max(0, (cosines[place] as number) - usual) + WORDS_WEIGHT * (shares.get(name) ?? 0),
          }))
          .filter(({ score }) => score > 0)
          .sort((a, b) => b.score - a.score);
      });
    },
  };
}

function textOf({ name, description = '' }: ToolDefinition): string {
  const words = name.replace(/[-_./]+|(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return `${words}: ${description}`.slice(0, MAX_TEXT_LENGTH);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}
