// Installs Tenon outside the checkout, from packed tarballs and from a git URL, and uses it as a newcomer would.
// The git URL gives what is committed, and the tarballs what is built.
import { deepStrictEqual, match } from 'node:assert';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { builtTenon, ROOT, sharedData } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

builtTenon();
const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
const pinned = (...names: string[]) => names.map((name) => `${name}@${manifest.devDependencies[name]}`);
const install = (folder: string, specifiers: string[]) =>
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...specifiers], folder);

const scratch = scratchFolder('install');
const note = join(scratch, 'files', 'note.txt');
// The prompt leaves out the scratch folder, whose random name would change the model's reply from run to run.
const prompt = 'Read the file note.txt and tell me the door code.';
const ANSWER = /4711/;
await mkdir(join(scratch, 'files'));
await writeFile(note, 'The door code is 4711.\n');

async function packTarballs(): Promise<string[]> {
  const folder = join(scratch, 'packed');
  await run('npx', ['--yes', manifest.packageManager, '--filter', '@tenon/*', 'pack', '--pack-destination', folder]);
  return (await readdir(folder)).map((name) => join(folder, name));
}

/** An empty project, with Tenon, a compiler and an MCP configuration. `prefix` is what its imports start with. */
async function createProject(folder: string, specifiers: string[], prefix: string): Promise<void> {
  const server = join(ROOT, 'node_modules', '@modelcontextprotocol', 'server-filesystem', 'dist', 'index.js');
  const files = { command: process.execPath, args: [server, join(scratch, 'files')], include: ['read_text_file'] };
  const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, types: ['node'] };
  const app = await readFile(join(ROOT, 'suites', 'install', 'app.ts'), 'utf8');
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), JSON.stringify({ type: 'module' }));
  await writeFile(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['app.ts'] }));
  await writeFile(join(folder, 'mcp.json'), JSON.stringify({ mcpServers: { files } }));
  await writeFile(join(folder, 'app.ts'), app.replaceAll('@tenon/', prefix));
  await install(folder, [...specifiers, ...pinned('typescript', '@types/node')]);
}

function checkLayout(name: string, specifiers: string[], prefix: string): void {
  const folder = join(scratch, name.replaceAll(' ', '-'));
  const tenon = (...args: string[]) => run('npx', ['--no', 'tenon', ...args], folder);
  test(`${name}: installs in an empty folder`, () => createProject(folder, specifiers, prefix));

  test(`${name}: the command runs an agent`, async () => {
    match((await tenon('run', '--mcp-config', 'mcp.json', '--allow', 'read_text_file', prompt)).stdout, ANSWER);
  });

  test(`${name}: a TypeScript program compiles and runs an agent`, async () => {
    await run('npx', ['--no', 'tsc'], folder);
    match((await run(process.execPath, ['app.js', prompt], folder)).stdout, ANSWER);
  });

  /** Tests, packs and installs the parser package in a folder, and gives the calls that it reads in a text. */
  async function publishAndParse(source: string, parser: string, text: string) {
    await install(source, []);
    await run('npm', ['test'], source);
    const { stdout: packed } = await run('npm', ['pack', '--pack-destination', folder], source);
    await install(folder, [`./${packed.trim().split('\n').at(-1)}`]);
    const flags = ['--tool-parser-plugin', `tenon-parser-${parser}`, '--tool-call-parser', parser];
    return JSON.parse((await run('npx', ['--no', 'tenon', 'parse', ...flags], folder, text)).stdout).tool_calls;
  }

  test(`${name}: the example parser builds, passes the conformance suite, packs and loads`, async () => {
    const source = join(folder, 'parser-package');
    await cp(join(ROOT, 'examples', 'parser-package'), source, { recursive: true });
    const calls = await publishAndParse(source, 'acme', '<<call get_weather {"city": "Oslo"} end>>');
    deepStrictEqual(calls, [{ name: 'get_weather', arguments: '{"city": "Oslo"}' }]);
  });

  test(`${name}: so does a parser that the command makes from a template`, async () => {
    await tenon('parser', 'init', 'tagged', '--chat-template', sharedData('templates/glm4.7-flash.jinja'));
    const text = '<tool_call>get_weather<arg_key>city</arg_key><arg_value>Oslo</arg_value></tool_call>';
    const calls = await publishAndParse(join(folder, 'tagged'), 'tagged', text);
    deepStrictEqual(calls, [{ name: 'get_weather', arguments: '{"city":"Oslo"}' }]);
  });

  test(`${name}: the page is served`, async () => {
    const program = `import { createPage } from '${prefix}ui';
      import { createRuntime } from '${prefix}core';
      import { scriptedModel } from '${prefix}testing';
      const page = createPage();
      const runtime = await createRuntime({ plugins: [scriptedModel([]), page.plugins] });
      const { address, close } = await page.listen({ runtime });
      console.log(await (await fetch(address + 'main.js')).text());
      await close();`;
    match((await run(process.execPath, ['--input-type=module', '-e', program], folder)).stdout, /Parser bench/);
  });

  test(`${name}: the program runs when bundled with esbuild`, async () => {
    const outdir = join(scratch, 'bundled', name);
    await build({
      absWorkingDir: folder,
      entryPoints: { app: './app.ts', worker: `${prefix}engine/worker` },
      outdir,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      platform: 'node',
      format: 'esm',
      external: ['onnxruntime-node'],
      banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    });
    // Nothing of the install can be found from there but the native package.
    for (const kept of ['onnxruntime-node', 'onnxruntime-common']) {
      await cp(join(folder, 'node_modules', kept), join(outdir, 'node_modules', kept), { recursive: true });
    }
    const args = [join(outdir, 'app.mjs'), prompt, join(scratch, 'cache'), join(outdir, 'worker.mjs')];
    match((await run(process.execPath, args, folder)).stdout, ANSWER);
  });
}

const tarballs = await packTarballs();
test('every package is packed', async () => {
  deepStrictEqual(tarballs.length, (await readdir(join(ROOT, 'packages'))).length);
});
test.each(tarballs.map((tarball) => [basename(tarball), tarball]))(
  'publint and attw accept %s',
  async (name, tarball) => {
    const bin = (program: string) => join(ROOT, 'node_modules', '.bin', program);
    await run(bin('publint'), ['run', tarball, '--strict']);
    if (!name.startsWith('tenon-cli-')) await run(bin('attw'), [tarball, '--profile', 'esm-only']);
  },
);
checkLayout('tarballs', tarballs, '@tenon/');
checkLayout('git URL', [`git+${pathToFileURL(ROOT)}`], 'tenon/');

test("the tutorial's files make the calls that it shows", async () => {
  const folder = join(scratch, 'git-URL');
  const page = await readFile(join(ROOT, 'docs', 'tutorial.md'), 'utf8');
  const block = (language: string) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'ms').exec(page)?.[1] ?? '';
  await install(folder, [...pinned('tsx', '@modelcontextprotocol/server-filesystem'), 'zod']);
  await run('sh', ['-c', block('sh').trim().split('\n').at(-1) ?? ''], folder);
  await writeFile(join(folder, 'mcp.json'), block('json'));
  await writeFile(join(folder, 'agent.ts'), block('ts'));
  const turns = [...block('console').matchAll(/^\$ npx tsx agent.ts "(.*)"\n(.*)/gm)];
  deepStrictEqual(turns.length, 3);
  for (const [, question = '', decision] of turns) {
    const { stdout } = await run('npx', ['--no', 'tsx', 'agent.ts', question], folder);
    deepStrictEqual(stdout.split('\n')[0], decision);
  }
  match(await readFile(join(folder, 'sessions', 'shop.jsonl'), 'utf8'), /hammers.*4711/s);
});
