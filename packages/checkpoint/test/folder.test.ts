import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CHAT_TEMPLATE, GENERATION_DEFAULTS, MODEL_FILES, RawJson } from '@tenon/core';
import { describe, expect, test } from 'vitest';
import { CHATML_TOOLS_TEMPLATE } from '../src/index.ts';
import { failure, folderWith, open } from './support.ts';

describe('files', () => {
  test('lists shards and nested files, and changes a version with the content', async () => {
    const folder = await folderWith({ 'model-00001-of-00002.safetensors': 'a', 'onnx/model.onnx': 'bc', '.git/x': '' });
    const list = async () => (await open(MODEL_FILES, folder)).list();
    const before = await list();
    expect(before).toMatchObject([{ name: 'model-00001-of-00002.safetensors' }, { name: 'onnx/model.onnx', size: 2 }]);
    await writeFile(join(folder, 'onnx', 'model.onnx'), 'bcd');
    expect((await list()).map(({ version }, index) => version === before[index].version)).toEqual([true, false]);
  });

  test('reads JSON as Python and Windows save it, and names a file that is damaged', async () => {
    const folder = await folderWith({
      'a.json': '\uFEFF{\r\n"NaN": [-Infinity, NaN]}',
      'b.json': '{"a',
      'c.json': '[]',
    });
    const files = await open(MODEL_FILES, folder);
    expect(await files.json('a.json')).toEqual({ NaN: [-Infinity, null] });
    await expect(files.json('b.json')).rejects.toEqual(failure('damaged_file', /b\.json/));
    await expect(files.json('c.json')).rejects.toEqual(failure('damaged_file', /c\.json is not a JSON object/));
    await expect(files.path('../a.json')).rejects.toEqual(failure('model_not_found', /has no file/));
    await expect(open(MODEL_FILES, join(folder, 'a.json'))).rejects.toEqual(failure('model_not_found', /is a file/));
    await expect(open(MODEL_FILES, folder, { revision: 'v1' })).rejects.toEqual(
      failure('invalid_config', /no revisions/),
    );
  });
});

test.each([
  [
    { 'generation_config.json': { eos_token_id: [7, 8], top_k: 20, min_p: null } },
    [7, 8],
    { temperature: 0, topK: 20 },
  ],
  [{ 'config.json': { text_config: { eos_token_id: 3 } } }, [3], { temperature: 0 }],
  [
    {
      'generation_config.json': { eos_token_id: 7, do_sample: true, temperature: 0.6 },
      'tokenizer_config.json': { eos_token: '<end>' },
      'tokenizer.json': { model: { vocab: {}, merges: [] }, added_tokens: [{ id: 9, content: '<end>' }] },
    },
    [7, 9],
    { temperature: 0.6 },
  ],
  [{ 'generation_config.json': { eos_token_id: 7, temperature: 0.6 } }, [7], { temperature: 0 }],
  [{ 'generation_config.json': { eos_token_id: 7, do_sample: true } }, [7], { temperature: 1 }],
])('takes stop ids and sampling from the configs (%#)', async (files, stopIds, sampling) => {
  expect(await open(GENERATION_DEFAULTS, await folderWith(files))).toEqual({ stopIds, sampling });
});

describe('the chat template', () => {
  const tools = [{ type: 'function', function: { name: 'f', description: '', parameters: {} } }];
  const templateOf = async (files, options) => open(CHAT_TEMPLATE, await folderWith(files), options);
  const named = [
    { name: 'default', template: 'usual' },
    { name: 'tool_use', template: 'tools' },
  ];

  test.each([
    [
      { 'chat_template.jinja': '\uFEFFfile\r\n', 'tokenizer_config.json': { chat_template: 'inline' } },
      ['file', 'file'],
    ],
    [{ 'tokenizer_config.json': { chat_template: 'inline' } }, ['inline', 'inline']],
    [{ 'chat_template.json': { chat_template: 'legacy' } }, ['legacy', 'legacy']],
    [{ 'tokenizer_config.json': { chat_template: named } }, ['usual', 'tools']],
    [{ 'chat_template.jinja': 'usual', 'additional_chat_templates/tool_use.jinja': 'tools' }, ['usual', 'tools']],
  ])('is found where transformers looks (%#)', async (files, expected) => {
    const template = await templateOf(files);
    expect([[], tools].map((tools) => template.render({ messages: [], tools, variables: {} }))).toEqual(expected);
  });

  test('can be replaced, and sees the named tokens', async () => {
    const config = { chat_template: 'own', bos_token: { content: '<s>' }, eos_token: '</s>' };
    const chatTemplate = '{{ bos_token }} {{ eos_token }} {{ tools }}';
    const template = await templateOf({ 'tokenizer_config.json': config }, { chatTemplate });
    expect(template.render({ messages: [], tools: [], variables: { eos_token: '.' } })).toBe('<s> . None');
  });

  test('is refused in another encoding, which would change the prompt', async () => {
    const folder = await folderWith();
    await writeFile(join(folder, 'chat_template.jinja'), 'café', 'latin1');
    await expect(open(CHAT_TEMPLATE, folder)).rejects.toEqual(failure('damaged_file', /chat_template.jinja as UTF-8/));
  });

  test('names the flag when there is none', async () => {
    await expect(templateOf({})).rejects.toEqual(failure('invalid_config', /no chat template.*--chat-template/));
  });

  test('for ChatML writes calls and results in the hermes format', async () => {
    const call = { id: '1', type: 'function', function: { name: 'f', arguments: new RawJson('{"a":1.0}') } };
    const messages = [
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', content: 'one' },
      { role: 'tool', content: 'two' },
    ];
    const template = await templateOf({}, { chatTemplate: CHATML_TOOLS_TEMPLATE });
    const [, system, ...turns] = template
      .render({ messages, tools, variables: { add_generation_prompt: true } })
      .split('<|im_start|>');
    expect(system).toContain('<tools>\n{"type": "function", "function": {"name": "f"');
    expect(turns).toEqual([
      'assistant\n<tool_call>\n{"name": "f", "arguments": {"a": 1.0}}\n</tool_call><|im_end|>\n',
      'user\n<tool_response>\none\n</tool_response>\n<tool_response>\ntwo\n</tool_response><|im_end|>\n',
      'assistant\n',
    ]);
  });
});
