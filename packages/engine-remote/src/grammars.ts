import { type ConstraintCompiler, type Grammar, TenonError, type Warning } from '@tenon/core';
import { LRUCache } from 'lru-cache';

const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;

/** A grammar in the form that a server takes. */
export interface ExportedGrammar {
  gbnf: string;
  warnings: readonly Warning[];
  /** Whether a whole reply is one that the server was told to allow. */
  allows(reply: string): boolean;
}

/** Markers whose tokens the server does not let a grammar match, and what to do about it. */
export interface BarredMarkers {
  markers: readonly string[];
  remedy: string;
}

/**
 * Exports grammars as GBNF, and remembers them: an agent sends the same tools at every step.
 *
 * Markers are string literals, which match a marker's token on all three servers. llama.cpp's token terminals would
 * not do, because a token that one of them names can no longer match as text anywhere in the grammar.
 */
export function createExporter(
  compiler: ConstraintCompiler,
  barred: BarredMarkers,
): (grammar: Grammar) => ExportedGrammar {
  const cache = new LRUCache<string, ExportedGrammar>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: ({ gbnf }, key) => gbnf.length + key.length,
  });

  const marker = (text: string) => {
    if (!barred.markers.includes(text)) return undefined;
    throw new TenonError('unenforceable', `The server does not let a grammar match the token ${text}.`, {
      remedy: barred.remedy,
    });
  };

  return (grammar) => {
    const key = JSON.stringify(grammar);
    const cached = cache.get(key);
    if (cached) return cached;
    const { source, warnings } = compiler.toGbnf(grammar, { marker });
    // A keyword that GBNF cannot express was warned about, so a reply that breaks it is no fault of the server's.
    const promised: Grammar = warnings.length > 0 ? { type: 'gbnf', source } : grammar;
    const exported = { gbnf: source, warnings, allows: (reply: string) => compiler.matches(promised, reply) };
    cache.set(key, exported);
    return exported;
  };
}
