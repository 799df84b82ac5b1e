/** The parts of `tokenizer.json` that Tenon reads. */
export interface TokenizerJson {
  added_tokens?: AddedToken[];
  normalizer?: Stage | null;
  pre_tokenizer?: Stage | null;
  decoder?: Stage | null;
  model: BpeJson;
}

/** A token that is found in the text before the model sees it. */
export interface AddedToken {
  id: number;
  content: string;
  special?: boolean;
  /** It is looked for in the normalized text. */
  normalized?: boolean;
  /** It swallows the whitespace before it. */
  lstrip?: boolean;
  /** It swallows the whitespace after it. */
  rstrip?: boolean;
  single_word?: boolean;
}

/** A byte-pair encoding. */
export interface BpeJson {
  type?: string;
  vocab: Record<string, number | undefined>;
  merges: (string | [string, string])[];
  unk_token?: string | null;
  fuse_unk?: boolean;
  byte_fallback?: boolean;
  /** A word that is a token is taken whole, whether or not the merges lead to it. */
  ignore_merges?: boolean;
  continuing_subword_prefix?: string | null;
  end_of_word_suffix?: string | null;
}

/** A normalizer, a pre-tokenizer or a decoder, with the settings of every type. */
export interface Stage {
  type: string;
  normalizers?: Stage[];
  pretokenizers?: Stage[];
  decoders?: Stage[];
  pattern?: { Regex?: string; String?: string };
  content?: string;
  prepend?: string;
  behavior?: string;
  invert?: boolean;
  individual_digits?: boolean;
  add_prefix_space?: boolean;
  use_regex?: boolean;
  replacement?: string;
  prepend_scheme?: 'always' | 'first' | 'never';
  split?: boolean;
}

/** A stage as a flat list, with its sequences opened. */
export function stagesOf(stage: Stage | null | undefined): Stage[] {
  if (!stage) return [];
  if (stage.type !== 'Sequence') return [stage];
  return (stage.normalizers ?? stage.pretokenizers ?? stage.decoders ?? []).flatMap(stagesOf);
}
