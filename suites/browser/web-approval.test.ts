// Drives examples/web-approval in Chromium, with a scripted model. `CHROMIUM` names a browser that is not on the PATH.
import { deepStrictEqual, match, strictEqual } from 'node:assert';
import { createRuntime, tool } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { scriptedModel } from '@tenon/testing';
import { chromium } from 'playwright-core';
import { afterAll, test } from 'vitest';
import { approvalApp } from '../../examples/web-approval/app.ts';
import { onPath } from '../../support/needs.ts';

const MARKUP = '</textarea></pre><img src=x onerror="document.title=1"><b>bold</b>';
const proposed = { text: `${MARKUP}\u202e` };

const executablePath = process.env.CHROMIUM || onPath('chromium');

const posted: unknown[] = [];
const post = tool({
  name: 'post',
  parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  needsApproval: true,
  execute(args) {
    posted.push(args);
    return `Posted ${args.text}`;
  },
});
const model = scriptedModel(({ prompt }) =>
  prompt.includes('<tool_response>')
    ? `All over. ${MARKUP}`
    : `<tool_call>\n${JSON.stringify({ name: 'post', arguments: proposed })}\n</tool_call>`,
);
const runtime = await createRuntime({ plugins: [model, hermes()], tools: [post] });
const app = approvalApp(runtime);
const address = await app.listen({ host: '127.0.0.1', port: 0 });
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const button = (name: string) => page.getByRole('button', { name, exact: true });
const finished = () => page.getByText('Finished: done').waitFor();

/** Checks what a person does once a new run waits for them. */
const whileWaiting = (name: string, act: () => Promise<void>) =>
  test(name, async () => {
    posted.length = 0;
    await page.goto(address);
    await button('Run').click();
    await button('Approve').waitFor();
    await act();
  });

whileWaiting('a waiting call survives a reload, and runs once when approved', async () => {
  await page.reload();
  await button('Approve').click();
  await finished();
  await page.reload();
  await finished();
  deepStrictEqual(posted, [proposed]);
  strictEqual(await page.locator('article').count(), 1);
});

whileWaiting('markup in arguments, results and answers stays text', async () => {
  match(await page.locator('pre').innerText(), /<b>bold<\/b>\\u202e/);
  await button('Approve').click();
  await finished();
  strictEqual(await page.locator('#log > p').innerText(), `All over. ${MARKUP}`);
  strictEqual(await page.locator('img, b').count(), 0);
});

whileWaiting('an edit is what runs, and broken JSON is caught first', async () => {
  await page.getByLabel('Arguments').fill('{"text": ');
  await button('Approve the edit').click();
  await page.locator('output', { hasText: 'JSON' }).waitFor();
  await page.getByLabel('Arguments').fill('{"text": "Edited"}');
  await button('Approve the edit').click();
  await finished();
  deepStrictEqual(posted, [{ text: 'Edited' }]);
});

whileWaiting('a denial runs nothing, and its reason reaches the model', async () => {
  await page.getByLabel('Reason').fill('Not today');
  await button('Deny').click();
  await finished();
  deepStrictEqual(posted, []);
  match(model.requests.at(-1)?.prompt ?? '', /denied.*Not today/);
});

whileWaiting('stopping withdraws the question', async () => {
  await button('Stop').click();
  await button('Approve').waitFor({ state: 'hidden' });
  deepStrictEqual([runtime.approvals.list(), posted], [[], []]);
});

test('a form post and a foreign host name are refused', async () => {
  const request = { method: 'POST', url: '/runs', payload: '{"task": "x"}' } as const;
  const plain = await app.inject({ ...request, headers: { 'content-type': 'text/plain' } });
  const foreign = await app.inject({ ...request, headers: { 'content-type': 'application/json', host: 'site.test' } });
  deepStrictEqual([plain.statusCode, foreign.statusCode], [400, 403]);
});

afterAll(async () => {
  await browser.close();
  await app.close();
  await runtime.dispose();
});
