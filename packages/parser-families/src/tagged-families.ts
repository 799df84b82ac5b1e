import { type CallDescription, type MemberTags, type NamedCall, taggedMembers } from '@tenon/parser-kit';
import type { Family, Variant } from './family.ts';

type Tagged = CallDescription & { layout: 'tagged' };

/** `<function=NAME><parameter=KEY>`, as in Qwen3-Coder, inside another tag. */
function functionTags(tag: string, newline: string, python: MemberTags['python']): Tagged {
  const syntax = taggedMembers({
    before: '<parameter=',
    between: `>${newline}`,
    after: `${newline}</parameter>\n`,
    python,
  });
  return {
    layout: 'tagged',
    opener: `<${tag}>`,
    closer: `</${tag}>`,
    padding: '\n',
    separator: '\n',
    opensBefore: '\\s*[{<]',
    fences: true,
    body: { beforeName: '<function=', beforeArguments: '>\n', afterArguments: '</function>', syntax },
  };
}

/** `<invoke name="NAME"><parameter name="KEY">` in a block. `space` is the prefix of both tags. */
function invokeTags(block: string, space = '', more: Partial<MemberTags> = {}): Tagged {
  const tags = { before: `<${space}parameter name="`, between: '">', after: `</${space}parameter>\n`, ...more };
  return {
    layout: 'tagged',
    block: { opener: `<${block}>\n`, closer: `\n</${block}>` },
    opener: `<${space}invoke name=`,
    closer: `</${space}invoke>`,
    separator: '\n',
    markers: more.markers ?? [`<${block}>`, `</${block}>`],
    fences: true,
    body: { beforeName: '"', beforeArguments: '">\n', syntax: taggedMembers(tags) },
  };
}

/** `<arg_key>` and `<arg_value>`, as in GLM, with each tag's name changed by `named`. */
function argumentTags(named: (name: string) => string, afterName: string, newline = '\n'): Tagged {
  const [open, close] = [(name: string) => `<${named(name)}>`, (name: string) => `</${named(name)}>`];
  const markers = ['tool_calls', 'tool_call', 'tool_sep', 'arg_key', 'arg_value'].flatMap((name) => [
    open(name),
    close(name),
  ]);
  const between = close('arg_key') + newline + open('arg_value');
  return {
    layout: 'tagged',
    block: { opener: open('tool_calls') + newline, closer: newline + close('tool_calls') },
    opener: open('tool_call'),
    closer: close('tool_call'),
    separator: newline,
    markers,
    fences: true,
    body: {
      beforeArguments: afterName + newline,
      syntax: taggedMembers({ before: open('arg_key'), between, after: close('arg_value') + newline, markers }),
    },
  };
}

/** Hunyuan's released checkpoints add a suffix to every tag. */
function hunyuan(version: 3 | 4): [Variant, Variant] {
  const calls = (suffix: string) =>
    argumentTags((name) => name + suffix, version === 3 ? `<tool_sep${suffix}>` : '', version === 3 ? '\n' : '');
  const signs = (...texts: string[]) => version === 3 && { signs: ['hy_', ...texts] };
  return [
    { ...signs('<tool_sep>'), calls: calls('') },
    { ...signs('<tool_sep', ':opensource'), calls: calls(':opensource') },
  ];
}

const MUSE_MARKERS = ['<|message|>', '<|eom|>', '<|start|>'];
const { body: museBody } = invokeTags('', 'atem:');
/** Each call is a message of its own, addressed to the tool. */
const MUSE: Tagged = {
  layout: 'tagged',
  header: ' to={{name}}<|message|>',
  opener: '<atem:function_calls>',
  closer: '</atem:function_calls>',
  padding: '\n',
  separator: '<|eom|><|start|>assistant',
  markers: MUSE_MARKERS,
  fences: true,
  body: { ...(museBody as NamedCall), beforeName: '<atem:invoke name="', afterArguments: '</atem:invoke>' },
};

const K3_MARKERS = ['<|open|>', '<|close|>', '<|sep|>'];
const typed = (type: string) => `" type="${type}"<|sep|>`;
const k3Syntax = taggedMembers({
  before: '<|open|>argument key="',
  between: typed('number'),
  beforeString: typed('string'),
  after: '<|close|>argument<|sep|>',
  markers: K3_MARKERS,
});
const betweenByType = Object.fromEntries(['null', 'boolean', 'array', 'object'].map((type) => [type, typed(type)]));
const KIMI_K3: Tagged = {
  layout: 'tagged',
  lead: '<|close|>response<|sep|>',
  block: { opener: '<|open|>tools<|sep|>', closer: '<|close|>tools<|sep|>' },
  opener: '<|open|>call',
  closer: '<|close|>call<|sep|>',
  markers: K3_MARKERS,
  fences: true,
  body: {
    beforeName: ' tool="',
    beforeArguments: '" index="{{number}}"<|sep|>',
    syntax: { ...k3Syntax, members: { ...k3Syntax.members, betweenByType } },
  },
};

const cpmSyntax = taggedMembers({ before: '<param name="', between: '">', after: '</param>', python: 'values' });
const CDATA = { excludes: [], wrapper: { opener: '<![CDATA[', closer: ']]>' } };
const MINICPM: Tagged = {
  layout: 'tagged',
  opener: '<function name=',
  closer: '</function>',
  separator: '\n',
  markers: ['<function', '</function>'],
  fences: true,
  body: {
    beforeName: '"',
    beforeArguments: '">',
    syntax: { ...cpmSyntax, markers: ['</param>', '<param'], members: { ...cpmSyntax.members, rawStrings: CDATA } },
  },
};

const step = (part: string) => `<｜tool_${part}｜>`;
const STEP3: Tagged = {
  layout: 'tagged',
  block: { opener: step('calls_begin'), closer: step('calls_end') },
  opener: step('call_begin'),
  closer: step('call_end'),
  markers: ['calls_begin', 'calls_end', 'call_begin', 'call_end', 'sep'].map(step),
  fences: true,
  body: {
    ...(invokeTags('', 'steptml:').body as NamedCall),
    beforeName: `function${step('sep')}<steptml:invoke name="`,
    afterArguments: '</steptml:invoke>',
  },
};

const DSML = '｜DSML｜';
const DEEPSEEK_V41 = invokeTags(`${DSML} calls`, `${DSML} `, {
  between: '" string="false">',
  beforeString: '" string="true">',
  markers: [DSML],
});

/** The families whose arguments are tagged keys and values. */
export const TAGGED_FAMILIES: readonly Family[] = [
  [['seed_oss'], { signs: ['seed:tool_call'], calls: functionTags('seed:tool_call', '', 'values') }],
  [['zaya', 'zaya_xml'], { signs: ['<zyphra_tool_call>'], calls: functionTags('zyphra_tool_call', '\n', 'booleans') }],
  [['minimax_m2'], { signs: ['<minimax:tool_call>'], calls: { ...invokeTags('minimax:tool_call'), lead: '\n' } }],
  [['dots'], { signs: ['<dots_function_call>'], calls: invokeTags('dots_function_call') }],
  [['deepseek_v41'], { signs: [' invoke name=', DSML], calls: { ...DEEPSEEK_V41, lead: '\n\n' } }],
  [['step3'], { signs: ['<steptml:invoke'], calls: STEP3 }],
  [['hy_v3'], ...hunyuan(3)],
  [['hy_v4'], ...hunyuan(4)],
  [['k2_horizon'], { signs: ['<ifm|arg_key>'], calls: argumentTags((name) => `ifm|${name}`, '') }],
  [['muse', 'muse_glimmer', 'musespark'], { signs: [MUSE.opener], calls: MUSE, stopTokens: ['<|eot|>'] }],
  [['kimi_k3'], { signs: ['<|open|>', '<|end_of_msg|>'], calls: KIMI_K3, stopTokens: ['<|end_of_msg|>'] }],
  [['minicpm5'], { signs: ['<param name="', 'CDATA'], calls: MINICPM }],
];
