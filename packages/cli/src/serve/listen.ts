import { type AddressInfo, isIP } from 'node:net';
import { messageOf, type Runtime, TenonError, type Warning } from '@tenon/core';
import { printableLine } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';
import type { ServeFlags } from './flags.ts';

const MAX_WARNINGS_SHOWN = 100;

/** Serves until the process is told to stop, then drains. */
export async function listen(runtime: Runtime, flags: ServeFlags): Promise<void> {
  const { createServer } = await import('@tenon/server');
  const { host, port, allowedHosts = [], shutdownTimeout } = flags;
  const apiKeys = flags.apiKey ?? (process.env.VLLM_API_KEY ? [process.env.VLLM_API_KEY] : []);
  const isKeyless = apiKeys.length === 0;
  const server = createServer({
    runtime,
    apiKeys,
    modelNames: flags.servedModelName,
    allowedOrigins: flags.allowedOrigins,
    allowedHosts: isKeyless && !isIP(host) ? [...allowedHosts, host] : allowedHosts,
    autoToolChoice: flags.enableAutoToolChoice,
    limits: { bodyBytes: flags.maxBodyBytes, requests: flags.maxOpenRequests },
    onWarning: onceEach(showWarning),
    drainMs: shutdownTimeout === undefined ? undefined : shutdownTimeout * 1000,
  });
  await server.ready();
  await server.listen({ host, port }).catch((cause: unknown) => {
    throw new TenonError('invalid_config', `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}.`, {
      remedy: 'Choose another --host or --port.',
      cause,
    });
  });
  const stopped = stopRequested();
  if (isKeyless) for (const message of keylessRisks(server.addresses(), flags.allowedOrigins)) showWarning({ message });
  const { id, toolCallParser = 'none', reasoningParser = 'none' } = runtime.model;
  console.error(printableLine(`Tool call parser: ${toolCallParser}. Reasoning parser: ${reasoningParser}.`));
  console.log(printableLine(`Serving ${flags.servedModelName?.[0] ?? id} at ${server.listeningOrigin}/v1`));
  await stopped;
  console.error('Finishing the open requests. Interrupt again to stop at once.');
  await server.close();
}

/** A client earns the same warnings with every request, but for their figures. The log has them all. */
export function onceEach(show: (warning: Warning) => void): (warning: Warning) => void {
  const shown = new Set<string>();
  return (warning) => {
    const key = warning.message.replace(/\d+/g, '');
    if (shown.has(key) || shown.size === MAX_WARNINGS_SHOWN) return;
    shown.add(key);
    show(warning);
  };
}

/** Who, beside this machine's own programs, can use a server that has no key. */
export function keylessRisks(bound: readonly (AddressInfo | string)[], origins: readonly string[] = []): string[] {
  const addresses = bound.map((entry) => (typeof entry === 'string' ? entry : entry.address));
  const exposed = addresses.find((address) => !/^(?:::1$|(?:::ffff:)?127\.)/.test(address));
  const users = [exposed && `Anyone who can reach ${exposed}`, origins.includes('*') && 'Any web page'];
  return users.filter(Boolean).map((who) => `${who} can use this server, since it has no key. Set --api-key.`);
}

/**
 * The handlers go after the first signal, so that a second one ends the process. They must outlast its delivery:
 * signal-exit, which libraries use to clean up, ends the process when it finds no handler but its own.
 */
export async function stopRequested(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = resolve;
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
  process.off('SIGINT', stop).off('SIGTERM', stop);
}
