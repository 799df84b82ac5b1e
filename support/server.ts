import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import type { Answer } from '../packages/cli/src/eval/score.ts';

/** One reply over HTTP. One that the server refused is empty, and has an `error`. */
export interface Completion extends Answer {
  tokens: number;
  error?: string;
}

interface CompletionBody {
  choices?: { message: { content: string | null; tool_calls?: { function: Answer['calls'][number] }[] } }[];
  usage?: { completion_tokens: number };
  error?: { message: string };
}

/** An OpenAI-compatible server in a child process, on loopback. */
export class Server {
  /** All that it has printed. */
  log = '';
  readonly url: string;
  readonly #child: ChildProcess;

  /** Resolves once the server has answered a first request, so that no timing includes its warming up. */
  static async start(command: string, args: readonly string[]): Promise<Server> {
    const server = new Server(command, args, await freePort());
    await once(server.#child, 'spawn');
    const isHealthy = () =>
      fetch(`${server.url}/health`).then(
        (response) => response.ok,
        () => false,
      );
    while (!(await isHealthy())) {
      if (!server.#isRunning) throw new Error(`${command} ${args.join(' ')} ended:\n${server.log.slice(-2000)}`);
      await sleep(100);
    }
    await server.complete({ messages: [{ role: 'user', content: 'Hello.' }], max_tokens: 4 });
    return server;
  }

  private constructor(command: string, args: readonly string[], port: number) {
    this.url = `http://127.0.0.1:${port}`;
    this.#child = spawn(command, [...args, '--host', '127.0.0.1', '--port', String(port)]);
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream?.on('data', (data) => {
        this.log += data;
      });
    }
    // Also on a signal, which is how vitest ends a worker whose file failed before it could stop the server.
    this.#child.on(
      'exit',
      onExit(() => void this.#child.kill()),
    );
  }

  /** Not with `fetch`, which gives up on a reply that takes five minutes. */
  async post<Body>(path: string, body: object): Promise<Body> {
    const sent = request(this.url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      agent: false,
    });
    const [response] = await once(sent.end(JSON.stringify(body)), 'response');
    return (await json(response)) as Body;
  }

  async complete(body: object): Promise<Completion> {
    const { choices, usage, error } = await this.post<CompletionBody>('/v1/chat/completions', body);
    const message = choices?.[0]?.message;
    return {
      text: message?.content ?? '',
      calls: message?.tool_calls?.map((call) => call.function) ?? [],
      tokens: usage?.completion_tokens ?? 0,
      ...(error && { error: error.message }),
    };
  }

  peakBytes(): Promise<number | undefined> {
    return peakBytesOf(this.#child.pid);
  }

  async stop(): Promise<void> {
    if (!this.#isRunning) return;
    this.#child.kill();
    await once(this.#child, 'exit');
  }

  get #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }
}

/** The most memory that a process has had resident, where the system tells: on Linux. */
export async function peakBytesOf(pid: number | undefined): Promise<number | undefined> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kibibytes = /VmHWM:\s*(\d+)/.exec(status)?.[1];
  return kibibytes === undefined ? undefined : Number(kibibytes) * 1024;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
