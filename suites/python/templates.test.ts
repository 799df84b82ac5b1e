// Compares chat templates, byte for byte, with Jinja2 as transformers sets it up.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CHATML_TOOLS_TEMPLATE, checkpoint } from '@tenon/checkpoint';
import { CHAT_TEMPLATE, createHost, RawJson, type TemplateInput, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { test } from 'vitest';
import { sharedData } from '../../support/needs.ts';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { templateInputs } from './template-inputs.ts';

const folder = sharedData('templates');

/** JSON text in which a `RawJson` stands as it is. */
function toJson(value: unknown): string {
  if (RawJson.isInstance(value)) return value.text;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`)}}`;
}

/** Tenon's output for each input, or null where the template fails. */
async function renderAll(chatTemplate: string, inputs: TemplateInput[]): Promise<(string | null)[]> {
  const template = await createHost({ plugins: [checkpoint(emptyModel, { chatTemplate })] }).get(CHAT_TEMPLATE);
  return inputs.map((input) => {
    try {
      return template.render(input);
    } catch (error) {
      if (TenonError.isInstance(error) && error.code === 'template_error') return null;
      throw error;
    }
  });
}

const emptyModel = scratchFolder('templates');
const templates = new Map([['chatml-tools', CHATML_TOOLS_TEMPLATE]]);
for (const name of (await readdir(folder)).filter((file) => file.endsWith('.jinja'))) {
  templates.set(name, await readFile(join(folder, name), 'utf8'));
}
assert(templates.size > 1, `${folder} holds no .jinja file.`);

const inputs = templateInputs();
const pythonInputs = inputs.map(({ messages, tools, variables }) =>
  toJson({ messages, tools: tools.length > 0 ? tools : null, documents: null, ...variables }),
);
const fixture: { variables: Record<string, string>; behaviours: Record<string, [string, string | null][]> } =
  JSON.parse(
    await readFile(new URL('../../packages/checkpoint/test/fixtures/jinja-cases.json', import.meta.url), 'utf8'),
  );
const cases = Object.values(fixture.behaviours).flat();
const caseInput = `{${Object.entries(fixture.variables).map(([name, text]) => `"${name}":${text}`)}}`;
const answers = await askPython<(string | null)[][]>(new URL('render_templates.py', import.meta.url), [
  ...[...templates.values()].map((template) => ({ template, inputs: pythonInputs })),
  ...cases.map(([template]) => ({ template, inputs: [caseInput] })),
]);

for (const [name, template] of templates) {
  const expected = answers.shift() ?? [];
  const rendered = expected.filter((output) => output !== null).length;
  test(`${name}: ${rendered} conversations render alike, and ${inputs.length - rendered} fail in both`, async () => {
    assert(rendered > 0);
    for (const [index, output] of (await renderAll(template, inputs)).entries()) {
      // Python cannot run a template past this filter of llama.cpp's, which Tenon has.
      if (expected[index] === null && template.includes('from_json') && pythonInputs[index]?.includes('"arguments":"'))
        continue;
      assert.equal(output, expected[index]);
    }
  });
}

test(`the unit tests expect what Python prints, in ${cases.length} cases`, () => {
  assert.deepEqual(
    answers.flat(),
    cases.map(([, expected]) => expected),
  );
});
