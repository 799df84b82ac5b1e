import { once } from 'node:events';
import { type Runtime, TenonError } from '@tenon/core';
import { Command, Option } from 'commander';
import { type AgentFlags, addAgentFlags, runOptions } from '../flags/agent-flags.ts';
import { flaggedGate } from '../flags/gate-flags.ts';
import { wholeNumber } from '../flags/values.ts';
import { openRuntime } from '../open.ts';
import { showWarning } from '../terminal/status.ts';

interface ServeFlags extends AgentFlags {
  port?: number;
  apiKey?: string;
  prefix: boolean;
  agent?: string | true;
  agentDescription?: string;
}

export function gatewayCommand(): Command {
  const command = new Command('serve')
    .description('stand in front of MCP servers as one, so that any client gets rules, validation and an audit')
    .option('--port <port>', 'serve Streamable HTTP on 127.0.0.1, in place of stdio', wholeNumber(0))
    .addOption(new Option('--api-key <key>', 'the bearer token that HTTP clients must send').env('TENON_MCP_API_KEY'))
    .option('--no-prefix', "offer a lone server's tools under their own names")
    .option('--agent [name]', 'also offer an agent on --model as a tool (default name: ask_agent)')
    .option('--agent-description <text>', "what the client's model is told of the agent")
    .option('--system <text>', "the agent's system message");
  return addAgentFlags(command, { session: false }).action(serve);
}

async function serve(flags: ServeFlags): Promise<void> {
  const { mcpConfig: config, port, apiKey, prefix } = flags;
  if (config === undefined && !flags.agent) {
    throw new TenonError('invalid_config', 'There is nothing to serve.', {
      remedy: 'Give --mcp-config FILE or --agent.',
    });
  }
  if (flags.plugin?.length && !flags.agent) {
    throw new TenonError('invalid_config', "--plugin adds to the agent's runtime, and there is no --agent.");
  }
  const { createMcpGateway } = await import('@tenon/mcp-bridge');
  const { rules, plugins } = await flaggedGate(flags);
  const runtime = flags.agent ? await openRuntime(flags) : undefined;
  try {
    const agent = runtime && agentOf(runtime, flags);
    const gateway = await createMcpGateway({
      config,
      rules,
      plugins,
      prefix,
      agent,
      logger: flags.logLevel,
      onWarning: showWarning,
    });
    try {
      const signalled = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      if (port !== undefined) console.error(`Serving MCP at ${await gateway.listen({ port, apiKey })}`);
      await Promise.race([signalled, ...(port === undefined ? [gateway.serve()] : [])]);
    } finally {
      await gateway.close();
    }
  } finally {
    await runtime?.dispose();
  }
}

function agentOf(runtime: Runtime, flags: ServeFlags) {
  const name = flags.agent === true ? undefined : flags.agent;
  return { runtime, name, description: flags.agentDescription, options: runOptions(flags) };
}
