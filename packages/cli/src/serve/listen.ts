import { type AddressInfo, isIP } from 'node:net';
import { messageOf, type Runtime, TenonError } from '@tenon/core';
import { printableLine } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';
import type { ServeFlags } from './flags.ts';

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
  if (isKeyless && !server.addresses().every(isLoopback)) {
    showWarning({ message: `Anyone who can reach ${host} can use this server, since it has no key. Set --api-key.` });
  }
  if (isKeyless && flags.allowedOrigins?.includes('*')) {
    showWarning({ message: 'Any web page can use this server, since it has no key and allows every origin.' });
  }
  const { id, toolCallParser = 'none', reasoningParser = 'none' } = runtime.model;
  console.error(printableLine(`Tool call parser: ${toolCallParser}. Reasoning parser: ${reasoningParser}.`));
  console.log(printableLine(`Serving ${flags.servedModelName?.[0] ?? id} at ${server.listeningOrigin}/v1`));
  await stopped;
  console.error('Finishing the open requests. Interrupt again to stop at once.');
  await server.close();
}

function isLoopback(bound: AddressInfo | string): boolean {
  return typeof bound !== 'string' && /^(?:::1$|(?:::ffff:)?127\.)/.test(bound.address);
}

/** The handlers go with the first signal, so that a second one ends the process. */
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
