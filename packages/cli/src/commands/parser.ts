import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { TenonError } from '@tenon/core';
import { Command } from 'commander';
import { templateText } from '../open.ts';
import { packageFiles } from '../scaffold/parser-package.ts';
import { printableLine } from '../terminal/printable.ts';

const NAME = /^(?:@[a-z0-9][\w.-]*\/)?(?:tenon-parser-)?([a-z0-9][a-z0-9_-]{0,63})$/;

export function parserCommand(): Command {
  const init = new Command('init')
    .description('write a parser package that is ready to publish')
    .argument('<name>', "the parser's name, which is also that of the new folder")
    .option('--chat-template <file>', 'learn the format from this template (default: a sample format to edit)')
    .option('--dir <folder>', 'where to write the package')
    .action(writePackage);
  return new Command('parser').description('start a parser of your own').addCommand(init);
}

async function writePackage(given: string, flags: { chatTemplate?: string; dir?: string }): Promise<void> {
  const [, name] = NAME.exec(given) ?? [];
  if (!name) {
    throw new TenonError('invalid_config', `${JSON.stringify(given)} cannot name a parser and its package.`, {
      remedy: 'Use small letters, digits, - and _.',
    });
  }
  const { dir: folder = given.replace(/^@.*\//, '') } = flags;
  if ((await readdir(folder).catch(() => [])).length > 0) {
    throw new TenonError('invalid_config', `${folder} holds other files.`, { remedy: 'Name another with --dir.' });
  }
  const template = flags.chatTemplate === undefined ? undefined : await templateText(flags.chatTemplate);
  const packageName = given === name ? `tenon-parser-${name}` : given;
  const files = packageFiles({ name, packageName, template, ...(template !== undefined && (await learn(template))) });
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text, { flag: 'wx' });
  }
  console.log(printableLine(`Wrote ${packageName} to ${folder}. Its README.md says how to test and load it.`));
}

async function learn(template: string) {
  const { compileChatTemplate } = await import('@tenon/checkpoint');
  const { learnFormat } = await import('@tenon/parser-template');
  const compiled = compileChatTemplate(template);
  const {
    parser,
    thought,
    fault = '',
  } = learnFormat({ template, tokenizerConfig: {}, render: (input) => compiled.render(input) });
  if (parser) return { description: parser, thought };
  throw new TenonError('unsupported_model', fault, {
    remedy: 'Leave out --chat-template, and describe the format by hand as docs/writing-a-parser.md shows.',
  });
}
