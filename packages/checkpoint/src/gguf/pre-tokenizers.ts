import type { Stage } from '../tokenizer/tokenizer-json.ts';

/** What `tokenizer.ggml.pre` stands for in the original `tokenizer.json`. */
export interface PreTokenizer {
  stages: Stage[];
  ignoreMerges?: boolean;
  /** Older files do not say that the text is put into NFC. */
  nfc?: boolean;
}

const CONTRACTION = "(?i:'s|'t|'re|'ve|'m|'ll|'d)";
const SPACES = String.raw`\s*[\r\n]+|\s+(?!\S)|\s+`;
const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const ONE_DIGIT = String.raw`\p{N}`;
const THREE_DIGITS = String.raw`\p{N}{1,3}`;

const split = (...patterns: string[]): Stage[] => [
  ...patterns.map((Regex) => ({ type: 'Split', pattern: { Regex }, behavior: 'Isolated' })),
  { type: 'ByteLevel', use_regex: false },
];
/** The pattern of cl100k and its descendants. */
const words = (digits: string, letter = String.raw`\p{L}`) =>
  split(String.raw`${CONTRACTION}|${LEAD}[${letter}]+|${digits}| ?[^\s${letter}\p{N}]+[\r\n]*|${SPACES}`);
/** That of o200k, which also cuts where the case changes. */
const casedWords = (digits: string, suffix = '') =>
  split(
    [
      `${LEAD}${UPPER}*${LOWER}+${suffix}`,
      `${LEAD}${UPPER}+${LOWER}*${suffix}`,
      String.raw`${digits}| ?[^\s\p{L}\p{N}]+[\r\n/]*|${SPACES}`,
    ].join('|'),
  );
const GPT2: Stage[] = [{ type: 'ByteLevel', use_regex: true }];
const GPT2_DIGITS: Stage[] = [{ type: 'Digits', individual_digits: true }, ...GPT2];
const DEEPSEEK = split(
  THREE_DIGITS,
  '[\u4e00-\u9fa5\u3040-\u309f\u30a0-\u30ff]+',
  String.raw`[!-/:-@\[-\x60{-~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+| ?[\p{P}\p{S}]+[\r\n]*|${SPACES}`,
);

const TABLE: [names: string, PreTokenizer][] = [
  ['llama-bpe llama3 llama-v3 smaug-bpe lfm2 glm4 glm5', { stages: words(THREE_DIGITS), ignoreMerges: true }],
  ['dbrx chatglm-bpe', { stages: words(THREE_DIGITS) }],
  ['qwen2 deepseek-r1-qwen', { stages: words(ONE_DIGIT), nfc: true }],
  ['qwen35', { stages: words(ONE_DIGIT, String.raw`\p{L}\p{M}`), nfc: true }],
  ['stablelm2 hunyuan solar-open grok-2', { stages: words(ONE_DIGIT) }],
  ['tekken pixtral', { stages: casedWords(ONE_DIGIT), ignoreMerges: true }],
  [
    'tekken-num3',
    { stages: casedWords(String.raw`${THREE_DIGITS}(?=(?:\p{N}{3})*(?!\p{N}))|\p{N}{1,2}`), ignoreMerges: true },
  ],
  ['gpt-4o llama4', { stages: casedWords(THREE_DIGITS, `${CONTRACTION}?`), ignoreMerges: true }],
  ['minimax-m2', { stages: casedWords(THREE_DIGITS, `${CONTRACTION}?`), nfc: true }],
  ['deepseek-v3 hunyuan-dense', { stages: DEEPSEEK }],
  ['gpt-2 phi-2 exaone4 granite-docling', { stages: GPT2 }],
  ['mpt olmo', { stages: GPT2, nfc: true }],
  ['smollm starcoder refact exaone', { stages: GPT2_DIGITS }],
  ['command-r', { stages: GPT2_DIGITS, nfc: true }],
];

/** The byte-level pre-tokenizers, by the names that llama.cpp gives them. */
export const PRE_TOKENIZERS: ReadonlyMap<string, PreTokenizer> = new Map(
  TABLE.flatMap(([names, preTokenizer]) => names.split(' ').map((name) => [name, preTokenizer] as const)),
);
