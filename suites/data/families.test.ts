// Holds each family's parsers against its chat templates: recognition, history, and calls printed and read back.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { constraints, createConstraintCompiler } from '@tenon/constraints';
import {
  CHAT_TEMPLATE,
  CONTRACT_VERSION,
  chooseParsers,
  createHost,
  createRuntime,
  diagnose,
  GENERATION_DEFAULTS,
  type Message,
  PARSER,
  type Plugin,
  parseReply,
  REASONING_PARSER,
  TOKENIZER,
} from '@tenon/core';
import { standardParsers } from '@tenon/standard';
import { byteTokenizer, PARSER_CHECKS, scriptedEngine } from '@tenon/testing';
import { test } from 'vitest';
import { checkHistories } from '../../support/histories.ts';
import { sharedData } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { FAMILIES, type Family } from './family-table.ts';

const folder = sharedData('templates');

const tools = [
  {
    name: 'forecast',
    parameters: {
      type: 'object',
      properties: {
        city: { type: 'string' },
        days: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
        hourly: { type: 'boolean' },
        fields: { type: ['array', 'null'], items: { type: 'string' } },
      },
      required: ['city'],
    },
  },
];
const ARGUMENTS = [{ city: 'Oslo', days: 2 }, { city: 'Lima "Sur"', fields: ['wind'], hourly: true }, { city: 'Graz' }];
const calls = ARGUMENTS.map((args, n) => ({ id: `call_${n}`, name: 'forecast', arguments: JSON.stringify(args) }));
const QUESTION = 'Where is it warmest?';
const HISTORY: Message[] = [
  { role: 'system', content: 'Keep it brief.' },
  { role: 'user', content: 'Good morning.' },
  { role: 'assistant', content: 'And to you.', reasoning: 'A greeting.' },
  { role: 'system', content: 'Use Celsius.' },
  { role: 'user', content: QUESTION },
  { role: 'assistant', content: 'Looking.', reasoning: 'Two cities first.', toolCalls: calls.slice(0, 2) },
  { role: 'tool', toolCallId: 'call_0', content: 'Four degrees' },
  { role: 'tool', toolCallId: 'call_1', content: 'Twenty degrees' },
  { role: 'assistant', content: '', toolCalls: calls.slice(2) },
  { role: 'tool', toolCallId: 'call_2', content: 'Nine degrees' },
];

const emptyModel = scratchFolder('families');

/** A model that has the template, and a tokenizer of bytes and the family's stop token. */
async function modelOf(file: string, { stop }: Family) {
  const chatTemplate = await readFile(join(folder, file), 'utf8');
  const template = await createHost({ plugins: [checkpoint(emptyModel, { chatTemplate })] }).get(CHAT_TEMPLATE);
  const tokenizer = byteTokenizer([stop]);
  const withTokens: typeof template = {
    source: template.source,
    render: (input) => template.render({ ...input, variables: { bos_token: '', eos_token: stop, ...input.variables } }),
  };
  const plugin: Plugin = {
    name: file,
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(CHAT_TEMPLATE, () => withTokens);
      host.provide(TOKENIZER, () => tokenizer);
      host.provide(GENERATION_DEFAULTS, () => ({ stopIds: tokenizer.encode(stop), sampling: {} }));
    },
  };
  return { template: withTokens, tokenizer, plugins: [plugin, constraints(), ...standardParsers()] };
}

async function checkTemplate(file: string, family: Family): Promise<void> {
  const { plugins, ...model } = await modelOf(file, family);
  const host = createHost({ plugins });
  const installed = { parsers: await host.all(PARSER), reasoningParsers: await host.all(REASONING_PARSER) };
  const { parser, reasoningParser } = chooseParsers(
    installed,
    {},
    { template: model.template.source, tokenizerConfig: {} },
  );
  assert(parser, `No parser recognises ${file}.`);

  test(`${file} is recognised, and its call is read back`, async () => {
    const { toolCallParser, reasoningParser, sample, findings } = await diagnose(host);
    assert.deepEqual(
      [toolCallParser, reasoningParser, sample?.readBack, findings],
      [family.parser, family.reasoning, true, []],
    );
    for (const one of PARSER_CHECKS)
      if (!one.appliesTo({ parser }) && one.appliesTo({ parser, model })) await one.run({ parser, model });
  });

  test(`${file} prints all of a conversation, and takes a reply to it`, async () => {
    const written = parser.writeCalls?.(calls.slice(0, 1)) ?? '';
    const engine = scriptedEngine(({ prompt }) =>
      reasoningParser?.startsInside(prompt) ? `Once more.${reasoningParser.closer}${written}` : written,
    );
    const runtime = await createRuntime({ plugins: [...plugins, engine] });
    const { message } = await runtime.chat({ messages: HISTORY, tools, toolChoice: 'required' }).result();
    await runtime.dispose();
    assert.deepEqual(
      [message.content, message.toolCalls?.map((call) => JSON.parse(call.arguments))],
      ['', [ARGUMENTS[0]]],
    );

    const [{ prompt, grammar } = assert.fail('The engine was not asked.')] = engine.requests;
    assert.equal(reasoningParser?.startsInside(prompt) ?? false, family.opensThought ?? false);
    const reply = family.opensThought ? `Once more.${reasoningParser?.closer}${written}` : written;
    assert(grammar && createConstraintCompiler().matches(grammar, reply), 'The grammar refuses the reply.');
    const said = HISTORY.filter((turn) => !('toolCalls' in turn)).map(({ content }) => content);
    assert.deepEqual(
      said.filter((text) => !prompt.includes(text)),
      [],
      `Lost from the prompt:\n${prompt}`,
    );
    assert.deepEqual(callsIn(prompt.slice(prompt.indexOf(QUESTION))), ARGUMENTS, `Misprinted in:\n${prompt}`);
  });

  test.for([true, false])(`${file} prints each text of any history once (tools: %s)`, async (withTools) => {
    const runtime = await createRuntime({ plugins: [...plugins, scriptedEngine([])] });
    await checkHistories(runtime.render, withTools).finally(runtime.dispose);
  });

  /** The arguments of the calls in some turns of a prompt. */
  function callsIn(turns: string): unknown[] {
    const found = turns
      .split(family.stop)
      .flatMap((turn) => parseReply({ parser, tools, chunks: [turn] }).message.toolCalls ?? []);
    return found.filter(({ name }) => name === 'forecast').map((call) => JSON.parse(call.arguments));
  }
}

const files = (await readdir(folder)).filter((file) => file.endsWith('.jinja'));
test('the table and the folder list the same templates', () =>
  assert.deepEqual(files.toSorted(), [...FAMILIES.keys()].sort()));
for (const [file, family] of FAMILIES) if (files.includes(file)) await checkTemplate(file, family);
