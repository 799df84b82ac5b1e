// Checks each built package's public API against its report in api/. With --write, it updates the reports.
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const root = join(import.meta.dirname, '..');
const entryOf = (name) => join(root, 'packages', name, 'dist', 'index.d.ts');
const names = readdirSync(join(root, 'packages')).filter((name) => existsSync(entryOf(name)));

const configOf = (name) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(root, 'packages', name, 'package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: join(root, 'packages', name),
      mainEntryPointFilePath: entryOf(name),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: 'nodenext', target: 'es2023', strict: true, skipLibCheck: true, types: ['node'] },
          files: [entryOf(name)],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(root, 'api'),
        reportTempFolder: join(tmpdir(), 'tenon-api'),
      },
      messages: {
        extractorMessageReporting: {
          default: { logLevel: 'none' },
          'ae-forgotten-export': { logLevel: 'none', addToApiReportFile: true },
        },
      },
    },
  });

const compilerState = CompilerState.create(configOf('core'), { additionalEntryPoints: names.map(entryOf) });
const localBuild = process.argv.includes('--write');
const messageCallback = (message) => Object.assign(message, { handled: message.logLevel !== 'error' });
const drifted = names.filter((name) => {
  const result = Extractor.invoke(configOf(name), { compilerState, localBuild, messageCallback });
  return result.errorCount > 0 || (result.apiReportChanged && !localBuild);
});
if (drifted.length > 0) {
  console.error(`The public API of ${drifted.join(', ')} differs from api/. If that is meant, run: npm run api`);
  process.exitCode = 1;
}
