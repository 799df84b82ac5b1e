// What a slow check needs from outside. Each gives a path, or throws with the remedy, so that no check is skipped.
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

function present(path: string, remedy: string): string {
  if (!existsSync(path)) throw new Error(`This check needs ${path}, which is missing. ${remedy}`);
  return path;
}

/** A file or folder of the outside data, which is in `SHARED`. */
export function sharedData(path: string): string {
  return present(resolve(ROOT, process.env.SHARED || '../shared', path), 'Set SHARED to the folder of outside data.');
}

/** Something that `.ci/install-tools` put in `TOOLS`. */
export function outsideTool(path: string): string {
  const remedy = 'Run ".ci/install-tools FOLDER", and set TOOLS to that folder.';
  if (!process.env.TOOLS) throw new Error(`This check needs ${path} of the outside tools. ${remedy}`);
  return present(resolve(ROOT, process.env.TOOLS, path), remedy);
}

/** The Python that has the reference implementations. `PYTHON` names one in place of that in `TOOLS`. */
export function python(): string {
  return process.env.PYTHON || outsideTool('python/bin/python');
}

/** Gives this process and its children a GPU in software, unless `VK_ICD_FILENAMES` names a driver already. */
export function useGpu(): void {
  process.env.VK_ICD_FILENAMES ||= outsideTool(`lavapipe/share/vulkan/icd.d/lvp_icd.${machine()}.json`);
}

/** A program of the system. */
export function onPath(program: string): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!found) throw new Error(`This check needs ${program} on the PATH. Install it, or run .ci/install-tools.`);
  return found;
}

/** The built `tenon` command. With it, all the packages are built. */
export function builtTenon(): string {
  return present(join(ROOT, 'packages', 'cli', 'dist', 'main.js'), 'Run "npm run build".');
}
