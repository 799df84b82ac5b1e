import {
  fileSessions,
  type Plugin,
  type Run,
  type RunEvent,
  type RunOptions,
  type RunResult,
  type Runtime,
  readSession,
  type Session,
} from '@tenon/core';
import type { McpOptions } from '@tenon/mcp-bridge';
import { type AgentFlags, runOptions } from '../flags/agent-flags.ts';
import { flaggedGate } from '../flags/gate-flags.ts';
import { ChatInput } from '../mcp/chat-input.ts';
import { openRuntime } from '../open.ts';
import { INTERRUPTED, Keyboard } from '../terminal/keyboard.ts';
import { printable } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';
import { terminalApprover } from './ask-approval.ts';
import { askElicitation, askInput } from './ask-for-server.ts';
import { showAsJson, Transcript } from './transcript.ts';

/** Why a run ended with no answer. */
export const GAVE_UP = {
  'step-limit': 'The run reached its limit of steps. Raise it with --max-steps.',
  'retry-limit': 'The run was stopped, since the model kept giving replies that could not be used.',
  repeating: 'The run was stopped, since the model kept repeating a call that failed or was denied.',
  length: 'The reply was cut off by --max-tokens or by the end of the context.',
};

/** A runtime at a terminal. */
export interface TerminalAgent {
  runtime: Runtime;
  /** The one that `--session` names, or else one in memory. */
  session: Session;
  keyboard: Keyboard;
  input: ChatInput;
  /** Shows the run that `start` makes from the flags' options. Gives `undefined` if the person cancels it. */
  follow(start: (options: RunOptions) => Run, onEvent?: (event: RunEvent) => void): Promise<RunResult | undefined>;
}

/** Starts the model and the servers that the flags name, and ends them after `work`. */
export async function withAgent(flags: AgentFlags & { json?: boolean }, work: (agent: TerminalAgent) => Promise<void>) {
  const stored = flags.session === undefined ? undefined : { name: flags.session, store: fileSessions() };
  // Before the model loads, so that a bad name or a damaged file costs no wait.
  if (stored) await readSession(stored.store, stored.name);
  const keyboard = new Keyboard();
  const transcript = new Transcript();
  const [gate, input] = [await flaggedGate(flags), new ChatInput()];
  const plugins = [
    await mcpPlugins(flags.mcpConfig, keyboard, { beforeAsking: () => transcript.endLine() }),
    gate.plugins,
    input.plugin,
  ];
  const onWarning: typeof showWarning = (warning) => {
    transcript.endLine();
    showWarning(warning);
  };
  const runtime = await keyboard.interruptible((signal) =>
    openRuntime(flags, { plugins, rules: gate.rules, onWarning, signal }),
  );
  if (!runtime) {
    process.exitCode = INTERRUPTED;
    return;
  }
  const approve = keyboard.isAttended ? terminalApprover(keyboard, runtime.tools) : undefined;
  const show = flags.json ? showAsJson : transcript.show;
  const follow: TerminalAgent['follow'] = (start, onEvent = () => {}) =>
    keyboard.interruptible(async (signal) => {
      const run = start({ ...runOptions(flags), approve, signal });
      await Promise.all([run.forEach(show), run.forEach(onEvent)]).finally(() => transcript.endLine());
      return run.result();
    });
  try {
    gate.checkAgainst(await runtime.tools());
    await work({ runtime, session: runtime.session(stored), keyboard, input, follow });
  } finally {
    await runtime.dispose();
  }
}

/** The bridge to a config's servers, whose questions go to `onElicit`, or else to the terminal if there is one. */
export async function mcpPlugins(
  config: string | undefined,
  keyboard: Keyboard,
  { beforeAsking, onElicit }: Pick<McpOptions, 'onElicit'> & { beforeAsking?: () => void } = {},
): Promise<Plugin[]> {
  if (config === undefined) return [];
  const { mcp } = await import('@tenon/mcp-bridge');
  const onUserText: McpOptions['onUserText'] = ({ server, text }) => {
    beforeAsking?.();
    console.error(printable(`The MCP server "${server}" tells you: ${text}`));
  };
  if (!keyboard.isAttended) return [mcp({ config, onUserText, onElicit })];
  return [
    mcp({
      config,
      onUserText,
      onInput: (input) => askInput(keyboard, input),
      onElicit(request, signal) {
        beforeAsking?.();
        return onElicit?.(request, signal) ?? askElicitation(keyboard, request, signal);
      },
    }),
  ];
}
