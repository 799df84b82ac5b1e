// Compiles every TypeScript snippet in the README and docs/, and follows every link between the project's files.
import { deepStrictEqual, ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { ROOT } from '../../support/needs.ts';

const pages = [join(ROOT, 'README.md'), ...(await readdir(join(ROOT, 'docs'))).map((name) => join(ROOT, 'docs', name))];
const texts = new Map<string, string>();
for (const page of pages) if (page.endsWith('.md')) texts.set(page, await readFile(page, 'utf8'));

test('every snippet compiles', async () => {
  // Inside the checkout, so that the snippets find its packages.
  await mkdir(join(ROOT, 'bundle'), { recursive: true });
  const folder = await mkdtemp(join(ROOT, 'bundle', 'snippets-'));
  try {
    let count = 0;
    for (const [page, text] of texts) {
      for (const match of text.matchAll(/^```(?:ts|typescript)\n(.*?)^```/gms)) {
        const line = text.slice(0, match.index).split('\n').length;
        await writeFile(
          join(folder, `${basename(page)}-line-${line}.mts`),
          `${match[1]?.replaceAll("from 'tenon/", "from '@tenon/")}\nexport {};\n`,
        );
        count++;
      }
    }
    ok(count > 0, 'no snippet was found');
    await writeFile(
      join(folder, 'tsconfig.json'),
      JSON.stringify({ extends: '../../tsconfig.json', include: ['*.mts'] }),
    );
    await run(process.execPath, [join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')], folder);
  } finally {
    await rm(folder, { recursive: true });
  }
});

const anchorsOf = (text = '') =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads somewhere', () => {
  const broken: string[] = [];
  for (const [page, text] of texts) {
    for (const [, path, anchor] of text
      .replace(/```.*?```|`.*?`/gs, '')
      .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(target) && (!anchor || anchorsOf(texts.get(target)).includes(anchor));
      if (!isSound) broken.push(`${basename(page)}: ${path}#${anchor ?? ''}`);
    }
  }
  deepStrictEqual(broken, []);
});
