import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { filesOf, home, hub } from './tiny-model.ts';

async function listWith(environment) {
  await writeFile(join(home, 'token'), 'saved\n');
  await writeFile(join(home, 'other'), '\ufeffother\r\n');
  for (const [name, value] of Object.entries({ HOME: home, USERPROFILE: home, ...environment }))
    vi.stubEnv(name, value);
  await (await filesOf()).list();
}

test.each([
  [{}, 'saved'],
  [{ HF_TOKEN: ' ' }, 'saved'],
  [{ HUGGING_FACE_HUB_TOKEN: 'older' }, 'older'],
  [{ HUGGING_FACE_HUB_TOKEN: 'older', HF_TOKEN: 'newer' }, 'newer'],
  [{ HF_TOKEN_PATH: '~/other' }, 'other'],
  [{ HF_TOKEN_PATH: '$HOME/other' }, 'other'],
  [{ HF_HOME: '$HOME' }, 'saved'],
  [{ HF_HUB_DISABLE_IMPLICIT_TOKEN: '0' }, 'saved'],
  [{ HF_HUB_DISABLE_IMPLICIT_TOKEN: '1' }, undefined],
  [{ HF_HUB_DISABLE_IMPLICIT_TOKEN: 'True', HF_TOKEN: 'newer' }, undefined],
])('with %j the token is %s', async (environment, token) => {
  await listWith(environment);
  expect(hub.requests[0].headers.authorization).toBe(token && `Bearer ${token}`);
});

test.each([
  [{ HF_HOME: '$HOME/a' }, 'a/hub'],
  [{ HF_HOME: '', XDG_CACHE_HOME: '$HOME/a' }, 'a/huggingface/hub'],
  [{ HF_HUB_CACHE: `$\{HOME}/a` }, 'a'],
  [{ HUGGINGFACE_HUB_CACHE: '~/$NOT_SET' }, '$NOT_SET'],
])('with %j the cache is %s in the home folder', async (environment, folder) => {
  await listWith(environment);
  expect(await readdir(join(home, folder))).toEqual(['models--acme--tiny']);
});
