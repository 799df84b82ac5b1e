// Builds the packages, and gathers them in bundle/, which is what an install from a git URL gets: npm installs only
// a repository's root package. It runs under npm as well as pnpm, so it calls neither.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';

const root = join(import.meta.dirname, '..');
const names = readdirSync(join(root, 'packages'));

mkdirSync(join(root, 'node_modules', '@tenon'), { recursive: true });
for (const name of names) {
  const link = join(root, 'node_modules', '@tenon', name);
  if (!existsSync(link)) symlinkSync(join(root, 'packages', name), link, 'junction');
}

const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
execFileSync(process.execPath, [tsc, '-b', 'tsconfig.build.json'], { cwd: root, stdio: 'inherit' });

const page = join(root, 'packages', 'ui', 'page');
const licences = ['preact', 'marked'].map((name) => {
  const folder = join(root, 'node_modules', name);
  return readFileSync(
    join(
      folder,
      readdirSync(folder).find((file) => file.startsWith('LICENSE')),
    ),
    'utf8',
  );
});
buildSync({
  entryPoints: ['main.tsx', 'page.css', 'index.html'].map((name) => join(page, name)),
  outdir: join(page, '..', 'dist', 'page'),
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  footer: { js: `/*! Preact and Marked are bundled here.\n\n${licences.join('\n').replaceAll('*/', '* /')}*/` },
});

rmSync(join(root, 'bundle'), { recursive: true, force: true });
for (const name of names) {
  for (const part of ['package.json', 'dist']) {
    cpSync(join(root, 'packages', name, part), join(root, 'bundle', 'node_modules', '@tenon', name, part), {
      recursive: true,
    });
  }
  const { exports = {} } = JSON.parse(readFileSync(join(root, 'packages', name, 'package.json'), 'utf8'));
  for (const entry of Object.keys(exports).map((path) => name + path.slice(1))) {
    mkdirSync(dirname(join(root, 'bundle', entry)), { recursive: true });
    for (const extension of ['js', 'd.ts']) {
      writeFileSync(join(root, 'bundle', `${entry}.${extension}`), `export * from '@tenon/${entry}';\n`);
    }
  }
}
