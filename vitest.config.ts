import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const FAST = '{packages/*/test,test}';
const MODEL_TESTS = '**/*.model.test.ts';
/** These change nothing global, so their files share a process, and the packages are loaded once. */
const PURE = 'packages/{parser-*,reasoning,core,constraints,testing,ai-sdk,fallback,trace,server}/test/**/*.test.ts';
/** Each of their tests starts the command from source, some several times. */
const COMMAND = 'packages/cli/test/{agent,mcp}.test.ts';
const QUICK = { testTimeout: 60_000, hookTimeout: 60_000 };
const PATIENT = { testTimeout: 600_000, hookTimeout: 600_000 };
/** A real model keeps every core busy, so files that run one take turns, after the rest. */
const IN_TURN = { fileParallelism: false, sequence: { groupOrder: 1 } };

const project = (name: string, include: string, more: TestProjectInlineConfiguration['test']) => ({
  extends: true as const,
  test: { name, include: [include], ...more },
});
const slow = (need: string, more = {}) =>
  project(`slow:${need}`, `suites/${need}/**/*.test.ts`, { ...PATIENT, ...more });

export default defineConfig({
  ssr: { resolve: { conditions: ['tenon-source', 'node'] } },
  test: {
    env: { NODE_OPTIONS: '--conditions=tenon-source', ORT_DISABLE_TELEMETRY: '1' },
    // The default leaves a core idle, which on two cores is half of the machine.
    maxWorkers: availableParallelism(),
    maxConcurrency: 2,
    // The default of one second would make a busy machine fail tests.
    expect: { poll: { timeout: 50_000 } },
    projects: [
      project('unit', `${FAST}/**/*.test.ts`, { ...QUICK, exclude: [MODEL_TESTS, PURE, COMMAND] }),
      project('unit:pure', PURE, { ...QUICK, exclude: [MODEL_TESTS], isolate: false }),
      project('model', `${FAST}/${MODEL_TESTS}`, { ...PATIENT, ...IN_TURN }),
      slow('browser'),
      slow('build'),
      project('slow:command', COMMAND, PATIENT),
      slow('data'),
      slow('gpu'),
      slow('install'),
      slow('python'),
      slow('model', IN_TURN),
      slow('servers', IN_TURN),
    ],
  },
});
