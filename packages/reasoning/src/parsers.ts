import type { ReasoningParser } from '@tenon/core';
import { type ThoughtFormat, type ThoughtTags, taggedThought } from '@tenon/parser-kit';

/** How some models mark thought. With no `signs`, the parser must be named. */
type Row = readonly [names: ReasoningParser['names'], tags: ThoughtTags | 'harmony', ...signs: string[]];

const tag = (name: string): ThoughtTags => ({ opener: `<${name}>`, closer: `</${name}>` });
const THINK = tag('think');

const COHERE: ThoughtTags = {
  opener: '<|START_THINKING|>',
  closer: '<|END_THINKING|>',
  answer: { opener: '<|START_RESPONSE|>', closer: '<|END_RESPONSE|>' },
  frames: ['<|START_RESPONSE|>', '<|START_TEXT|>', '<|END_TEXT|>'],
};
const MUSE: ThoughtTags = {
  opener: ' to=self<|message|>',
  closer: '<|eom|><|start|>assistant',
  answer: { opener: ' to=user<|message|>', closer: '' },
  frames: ['<|eom|><|start|>assistant to=user<|message|>', '<|eom|><|start|>assistant'],
  markers: ['<|message|>', '<|eom|>', '<|start|>'],
};
const KIMI_K3: ThoughtTags = {
  opener: '<|open|>think<|sep|>',
  closer: '<|close|>think<|sep|>',
  answer: { opener: '<|open|>response<|sep|>', closer: '<|close|>response<|sep|>' },
  frames: ['<|close|>message<|sep|>'],
  markers: ['<|open|>', '<|close|>', '<|sep|>'],
};
const INKLING_MARKERS = ['<|message_model|>', '<|content_text|>', '<|end_message|>'];
const INKLING: ThoughtTags = {
  opener: '<|content_thinking|>',
  closer: '<|end_message|><|message_model|>',
  anywhere: true,
  frames: INKLING_MARKERS,
  markers: [...INKLING_MARKERS, '<|content_thinking|>'],
};

/**
 * The first row whose signs a chat template shows gives its reasoning parser, so no template fits two. A parser with
 * several rows is the first of them where there is no template to go by.
 */
const ROWS: readonly Row[] = [
  [['openai_gptoss'], 'harmony', '<|channel|>', '<|message|>'],
  [['gemma4'], { opener: '<|channel>', label: 'thought\n', closer: '<channel|>', anywhere: true }, '<|channel>'],
  [['mistral'], { opener: '[THINK]', closer: '[/THINK]' }, '[THINK]'],
  [['cohere_command3', 'cohere_command4'], COHERE, COHERE.opener],
  [['muse', 'muse_glimmer', 'musespark'], MUSE, MUSE.opener],
  [['kimi_k3'], KIMI_K3, '<|open|>', '<|end_of_msg|>'],
  [['inkling'], INKLING, '<|content_thinking|>'],
  [['seed_oss'], tag('seed:think'), 'seed:think'],
  [['minimax_m3'], tag('mm:think'), '</mm:think>'],
  [['k2_horizon'], tag('ifm|think'), 'ifm|think'],
  [['plamo3'], { opener: '<|plamo:begin_think:plamo|>', closer: '<|plamo:end_think:plamo|>' }, 'plamo:begin_think'],
  [['hy_v3', 'hy_v4'], THINK, '</think>', '<｜hy_'],
  [['hy_v3', 'hy_v4'], tag('think:opensource'), '<｜hy_', ':opensource'],
  [['hunyuan_a13b'], { ...THINK, answer: tag('answer') }, '</think>', '<|extra_0|>'],
  [['ernie45'], { ...THINK, answer: tag('response') }, '</think>', '</response>', '<global_setting>'],
  [
    ['granite'],
    { opener: 'Here is my thought process:', closer: 'Here is my response:', markers: [] },
    'Here is my response:',
  ],
  [['granite'], { ...THINK, answer: tag('response') }, '</think>', '</response>', '<|start_of_role|>'],
  [['minimax_m2'], THINK, '</think>', '<minimax:tool_call>'],
  [['kimi_k2'], THINK, '</think>', '<|im_middle|>'],
  [['glm47', 'ling3', 'poolside_v1'], THINK, '</think>', '</arg_key><arg_value>'],
  [['glm45'], THINK, '</think>', '<arg_key>'],
  [
    ['deepseek_v3', 'deepseek_v4', 'deepseek_v41', 'holo2'],
    THINK,
    '</think>',
    '<｜Assistant｜>',
    'thinking is defined',
  ],
  [['deepseek_r1'], THINK, '</think>', '<｜Assistant｜>'],
  [['step3p5', 'step3', 'step5'], THINK, '</think>', '<im_patch>'],
  // MiMo thinks although its template may never mention the tags.
  [['mimo'], THINK, 'You are MiMo'],
  [['nemotron_v3', 'granite_thinking_parser'], THINK],
  [['olmo3', 'minicpmv'], THINK],
  [['qwen3', 'qwen4', 'ripple', 'zaya'], THINK, '</think>'],
];

/** Harmony's tool parser separates thought itself. This only lends it the text that ends a thought. */
const HARMONY: ThoughtFormat & Pick<ReasoningParser, 'pairsWith'> = {
  closer: '<|end|><|start|>assistant',
  pairsWith: ['openai'],
  startsInside: () => false,
  createReader: (answer) => answer,
  wrapGrammar: (answer) => answer,
};

const rowFor = (template: string) =>
  ROWS.find(([, , ...signs]) => signs.length > 0 && signs.every((sign) => template.includes(sign)));

function parserOf(row: Row): ReasoningParser {
  const [names, tags] = row;
  const isOwn = (other: Row | undefined): other is Row => other?.[0][0] === names[0];
  return {
    names,
    ...(tags === 'harmony' ? HARMONY : taggedThought(tags)),
    recognises: ({ template }) => isOwn(rowFor(template)),
    forModel({ template }) {
      const fitting = rowFor(template);
      return parserOf(isOwn(fitting) ? fitting : row);
    },
  };
}

export function reasoningParsers(): ReasoningParser[] {
  return ROWS.filter((row) => ROWS.find(([[name]]) => name === row[0][0]) === row).map(parserOf);
}
