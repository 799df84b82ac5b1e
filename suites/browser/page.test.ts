// Drives the page in Chromium, with a scripted model. `SCREENSHOTS` names a folder for a picture of each screen.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createRuntime, memorySessions, subAgent, tool } from '@tenon/core';
import { mcp } from '@tenon/mcp-bridge';
import { standardParsers } from '@tenon/standard';
import { scriptedModel } from '@tenon/testing';
import { trace } from '@tenon/trace';
import { createPage } from '@tenon/ui';
import { chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { programEnv } from '../../support/commands.ts';
import { builtTenon, onPath } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const HOSTILE = '<img src="pixel.png" onerror="document.title=1"> ![chart](pixel.png) [link](javascript:alert(1))';
const callTo = (name: string, args: object) =>
  `<tool_call>\n${JSON.stringify({ name, arguments: args })}\n</tool_call>`;

let replies: string[] = [];
const written: unknown[] = [];
const write = tool({
  name: 'write_note',
  description: 'Writes a note.',
  parameters: z.object({ path: z.string(), text: z.string() }),
  needsApproval: true,
  execute: (args) => `Written as number ${written.push(args)}. ${HOSTILE}`,
});
const everything = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');
const include = ['echo', 'trigger-elicitation-request', 'trigger-long-running-operation'];
const servers = {
  reference: { command: process.execPath, args: [everything], include },
  broken: { command: process.execPath, args: ['-e', 'console.error("No licence."); process.exit(1)'] },
};
const rules = [{ action: 'allow', server: 'reference' } as const];
const traceFile = join(scratchFolder('page'), 'trace.jsonl');
const model = scriptedModel(() => replies.shift() ?? 'Done.', { contextLength: 200_000 });
const ui = createPage();
const runtime = await createRuntime({
  plugins: [model, standardParsers(), mcp({ servers, onElicit: ui.onElicit }), ui.plugins, trace(traceFile)],
  tools: [write, subAgent({ name: 'scribe', description: 'Writes notes.', tools: ['write_note'] })],
  toolCallParser: 'hermes',
  reasoningParser: 'qwen3',
  rules,
});
const store = memorySessions();
const { address, close } = await ui.listen({ runtime, rules, store });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || onPath('chromium') });
afterAll(() => Promise.all([browser.close(), close().then(runtime.dispose)]));

let page: Page;
let faults: string[];
const button = (name: string, on = page) => on.getByRole('button', { name, exact: true });
const goTo = (name: string) => page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name }).click();
const see = (text: string | RegExp, on = page) => on.getByText(text).first().waitFor();
async function picture(name: string): Promise<void> {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
async function say(text: string, ...script: string[]): Promise<void> {
  replies = script;
  await page.getByLabel('Message').fill(text);
  await page.keyboard.press('Enter');
}

beforeEach(async () => {
  [written.length, faults] = [0, []];
  page = await browser.newPage({ viewport: { width: 1100, height: 720 } });
  page.setDefaultTimeout(30_000);
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => /pixel/.test(request.url()) && faults.push(request.url()));
  await page.goto(address);
  await button('New').click();
  await page.waitForURL(/#conversation=/);
  await see('Ask for something.');
});
afterEach(async () => {
  await page.close();
  expect(faults).toEqual([]);
});

test('Markdown is drawn, reasoning is folded, and nothing from a model or a tool is markup', async () => {
  const answer = `## Plan\n\n**Two** steps & \`code\`:\n\n1. Read\n2. Write\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n${HOSTILE}`;
  await say('Plan it.', callTo('reference__echo', { message: HOSTILE }), `<think>Let me see.</think>${answer}`);
  await see('javascript:alert(1)');
  await page.locator('.call summary').click();
  await see('Allowed by rule 1 (reference)');
  expect(await page.locator('.markdown strong').innerText()).toBe('Two');
  expect(await page.getByText('Let me see.').isVisible()).toBe(false);
  expect(await page.locator('main img, main a:not(.inside)').count()).toBe(0);
  await picture('talk');
});

test('a table that would have millions of cells is shown as text', async () => {
  await say('Draw it.', `${'|a'.repeat(300)}|\n${'|-'.repeat(300)}|\n${'x\n'.repeat(1000)}End`);
  await see('End');
  expect(await page.locator('table').count()).toBe(0);
});

test('a card shows all that will run, in two tabs and after a reload, and an answer counts once', async () => {
  const args = { path: 'a\u202etxt.exe', text: 'One\nTwo\u200b' };
  await say('Write it.', callTo('write_note', args));
  await button('Approve').waitFor();
  await page.reload();
  await button('Approve').waitFor();
  expect(await page.locator('.card mark').allInnerTexts()).toEqual(['U+202E', 'U+200B']);
  await page.emulateMedia({ colorScheme: 'dark' });
  await picture('approve-dark');
  await page.setViewportSize({ width: 360, height: 640 });
  await picture('approve-narrow');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  const second = await browser.newPage();
  onTestFinished(() => second.close());
  await second.goto(address);
  const buttons = await Promise.all([page, second].map((tab) => button('Approve', tab).elementHandle()));
  await Promise.all(buttons.map((each) => each?.evaluate((element) => [element.click(), element.click()])));
  await Promise.all([see('Done.'), see('Done.', second)]);
  expect(written).toEqual([args]);
});

test('by keyboard, an edit is checked in place, outlasts a reload, and is what runs', async () => {
  await say('Write it.', callTo('write_note', { path: 'a', text: 'b' }));
  await button('Edit').focus();
  await page.keyboard.press('Enter');
  await page.getByLabel('Arguments').fill('{"path": 5, "text": "c"}');
  await page.reload();
  await button('Run as edited').press('Enter');
  await see(/The edit is not valid: .*path/);
  await picture('edit');
  await page.getByLabel('Arguments').fill('{"path": "d", "text": "c"}');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await see('Edited by a person');
  await see('Done.');
  expect(written).toEqual([{ path: 'd', text: 'c' }]);
});

test("a sub-agent's call is nested, and the reason for denying it reaches the model", async () => {
  await say('Have it written.', callTo('scribe', { task: 'Write.' }), callTo('write_note', { path: 'a', text: 'b' }));
  await see('For the sub-agent scribe');
  await page.getByLabel('Reason for denying').fill('Not today');
  await button('Deny').click();
  await page.getByRole('region', { name: 'Sub-agent' }).getByText('Denied by a person').waitFor();
  await button('Send').waitFor();
  await picture('sub-agent');
  expect([written, model.requests.at(-2)?.prompt]).toEqual([[], expect.stringContaining('Not today')]);
});

test('progress is shown, and stopping ends a call or withdraws its question', async () => {
  await say('Wait.', callTo('reference__trigger-long-running-operation', { duration: 600, steps: 3000 }));
  await page.locator('progress').waitFor();
  await button('Stop').click();
  await see('may have run');
  await button('Send').waitFor();
  await say('Write it.', callTo('write_note', { path: 'a', text: 'b' }));
  await button('Approve').waitFor();
  await button('Stop').click();
  await button('Approve').waitFor({ state: 'hidden' });
  expect(written).toEqual([]);
});

test("a server's form is checked, and its answer reaches the server", async () => {
  await say('Ask me.', callTo('reference__trigger-elicitation-request', {}));
  await button('Answer').click();
  await see(/The form is not valid: .*name/);
  await page.getByRole('form', { name: 'A server asks' }).getByRole('textbox').first().fill('Mortise');
  await picture('form');
  await button('Answer').click();
  await see('Done.');
  expect(model.requests.at(-1)?.prompt).toContain('Mortise');
});

test('a step shows its prompt, tools, parse and decision, and so does its trace with no model', async () => {
  await say('Echo it.', callTo('reference__echo', { message: 'Hello' }));
  await see('Done.');
  await page.getByRole('link', { name: 'Step 1' }).click();
  await see('Allowed by rule 1 (reference)');
  expect(await page.locator('.prompt .marker').first().innerText()).toBe('<|im_start|>');
  expect(await page.locator('.chips li').first().innerText()).toMatch(/^write_note \d+ tokens$/);
  await picture('inside');

  const child = spawn(process.execPath, [builtTenon(), 'ui', '--open', traceFile], { env: programEnv() });
  onTestFinished(() => void child.kill());
  const [printed] = await once(createInterface(child.stdout), 'line');
  await page.goto(printed);
  await page.getByRole('link', { name: 'reference__echo' }).first().click();
  await see('Echo: Hello');
  await picture('trace');

  await goTo('Parser bench');
  await page.getByLabel('Raw output').fill('Half a thought');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  await see('The server has gone.');
  expect(await page.getByLabel('Raw output').inputValue()).toBe('Half a thought');
  await picture('gone');
});

test('servers show their state and last error, and tools their schema and rule', async () => {
  await goTo('Tools');
  await see('No licence.');
  const summaries = (await page.locator('summary').allInnerTexts()).join('\n');
  expect(summaries).toMatch(/write_note\s*asks first by the default.*reference__echo\s*runs unasked by rule 1/s);
  await page.getByText('reference__echo').click();
  await see('"message"');
  await picture('tools');
});

test('the bench reads pasted output in chunks, and learns from a template', async () => {
  await goTo('Parser bench');
  await page
    .getByLabel('Raw output')
    .fill(`${callTo('get_weather', { city: 'Oslo' })}<tool_call>{"name": 5}</tool_call>`);
  await page.getByLabel('Parser').selectOption('hermes');
  await page.getByLabel('Chunk size').fill('9');
  await button('Read').click();
  await see(/call-delta.*invalid-call/s);
  expect(await page.getByRole('alert').innerText()).toBe('malformed_call');
  await picture('bench');

  const calls =
    '{% for c in m.tool_calls or [] %}<go>{{ c.function.name }} {{ c.function.arguments | tojson }}</go>{% endfor %}';
  await page.getByLabel('Chat template').fill(`{% for m in messages %}{{ m.content }}${calls}<end>{% endfor %}`);
  await page.getByLabel('Raw output').fill('');
  await page.getByLabel('Parser').selectOption('');
  await button('Read').click();
  await see('<go>get_weather {"city": "Oslo"}</go>');
});

test('a stored session of a thousand messages draws only its end, and goes on', async () => {
  const messages = Array.from({ length: 999 }, (_, index) => ({
    role: index % 2 ? ('assistant' as const) : ('user' as const),
    content: `Message *${index}*`,
  }));
  await runtime.session({ name: 'long', store }).run(messages).result();
  await page.reload();
  await page.getByRole('link', { name: 'long' }).click();
  await button('Show earlier (800)').waitFor();
  await say('And now?', 'Still here.');
  await see('Still here.');
  expect(await page.locator('.user, .reply').count()).toBe(200);
});
