import { defineConfig } from 'vitest/config';

// A file named *.model.test.ts loads a real model. Those run one at a time, after the rest.
const modelTests = '**/*.model.test.ts';
const roots = '{packages/*/test,test}';

export default defineConfig({
  ssr: { resolve: { conditions: ['tenon-source', 'node'] } },
  test: {
    env: { NODE_OPTIONS: '--conditions=tenon-source', ORT_DISABLE_TELEMETRY: '1' },
    // The default of one second would make a busy machine fail tests.
    expect: { poll: { timeout: 50_000 } },
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: [`${roots}/**/*.test.ts`], exclude: [modelTests], testTimeout: 60_000 },
      },
      {
        extends: true,
        test: {
          name: 'model',
          include: [`${roots}/${modelTests}`],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
