import type { LearnedFormat } from '@tenon/parser-template';

/** What a new parser package is made from. */
export interface ParserPackage {
  name: string;
  packageName: string;
  template: string | undefined;
  description?: LearnedFormat['parser'];
  thought?: LearnedFormat['thought'];
}

const SAMPLE: NonNullable<LearnedFormat['parser']> = {
  calls: { layout: 'tagged', opener: '<call>', closer: '</call>', separator: '\n', body: 'json', fences: true },
};

const TOOLS = { '@types/node': '~20.19.43', esbuild: '0.28.2', tsx: '4.23.16', typescript: '7.1.2' };

const TSCONFIG = `{
  "compilerOptions": {
    "target": "es2023",
    "module": "nodenext",
    "types": ["node"],
    "strict": true,
    "skipLibCheck": true,
    "noEmit": true,
    // Installed from a git URL, Tenon is one package that holds the others. Beside tarballs these paths go unused.
    // The compiler follows the first of each pair to the declarations, and esbuild and tsx follow the second.
    "paths": {
      "@tenon/*": [
        "./node_modules/tenon/bundle/node_modules/@tenon/*/dist/index.ts",
        "./node_modules/tenon/bundle/node_modules/@tenon/*/dist/index.js",
        "../node_modules/tenon/bundle/node_modules/@tenon/*/dist/index.ts",
        "../node_modules/tenon/bundle/node_modules/@tenon/*/dist/index.js"
      ]
    }
  },
  "include": ["src", "test"]
}
`;

const TEST = `import { test } from 'node:test';
import { PARSER_CHECKS } from '@tenon/testing';
import { parser } from '../src/index.js';

// Add \`samples\` of the model's real output, and the fuzzer starts from them too.
const subject = { parser };

for (const check of PARSER_CHECKS) {
  if (check.appliesTo(subject)) test(check.name, () => check.run(subject));
}
`;

/** Text from a template enters the source only as JSON. */
const literal = (value: unknown) => JSON.stringify(value, null, 2);

/** The package's files, by their paths. */
export function packageFiles(plan: ParserPackage): Record<string, string> {
  const manifest = {
    name: plan.packageName,
    version: '0.1.0',
    description: `A Tenon parser for the tool calls of ${plan.name}`,
    keywords: ['tenon', 'tenon-parser'],
    type: 'module',
    files: ['dist'],
    exports: './dist/index.js',
    scripts: {
      build: 'tsc && esbuild src/index.ts --bundle --platform=node --format=esm --outdir=dist --log-level=warning',
      prepack: 'npm run build',
      pretest: 'npm run build',
      test: 'tsx test/conformance.ts',
    },
    devDependencies: TOOLS,
  };
  return {
    'package.json': `${literal(manifest)}\n`,
    'tsconfig.json': TSCONFIG,
    '.gitignore': 'dist\nnode_modules\n',
    'README.md': readme(plan),
    'src/index.ts': source(plan),
    'test/conformance.ts': TEST,
  };
}

function source({ name, description = SAMPLE, thought }: ParserPackage): string {
  const names = JSON.stringify([name]);
  const reasoning = `
export const reasoningParser: ReasoningParser = { names: ${names}, ...taggedThought(${literal(thought)}) };
`;
  return `import type { Parser${thought ? ', ReasoningParser' : ''} } from '@tenon/core';
import { describedParser, parserPlugin${thought ? ', taggedThought' : ''} } from '@tenon/parser-kit';

// To have it picked unasked, add \`recognises: ({ template }) => template.includes(...)\` with a text of your own.
export const parser: Parser = describedParser(${names}, ${literal(description)});
${thought ? reasoning : ''}
export default parserPlugin(${literal(name)}, parser${thought ? ', reasoningParser' : ''});
`;
}

function readme({ name, packageName, template, thought }: ParserPackage): string {
  const origin =
    template === undefined ? 'is a sample: change it to yours' : "was learned from the model's chat template";
  const flags = `--tool-parser-plugin ${packageName} --tool-call-parser ${name}${thought ? ` --reasoning-parser ${name}` : ''}`;
  return `# ${packageName}

Reads, constrains and writes the tool calls of ${name} for Tenon. The format in \`src/index.ts\` ${origin}.

## Use it

\`\`\`sh
npm install ${packageName}
tenon serve MODEL ${flags}
\`\`\`

In a program, add the default export to \`plugins\`, and set \`toolCallParser: '${name}'\`.

## Develop it

Tenon must be installed in this folder, with \`--save-dev\`, or in the one above, from its tarballs or its git URL.

\`\`\`sh
npm install
npm test   # builds, and runs Tenon's conformance suite
npm pack
\`\`\`

The build bundles what it needs of Tenon, so the package has no dependencies.
`;
}
