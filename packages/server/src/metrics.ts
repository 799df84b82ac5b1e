import type { ChatEvent, ChatModel } from '@tenon/core';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** Counts one reply. */
export interface ReplyMeter {
  see(event: ChatEvent): void;
  /** The reply will have no more events. It counts only if it had started and not finished. */
  stop(reason: 'abort' | 'error'): void;
}

/** The Prometheus metrics of one mounted API. Those that vLLM also has keep its names, so that dashboards carry over. */
export interface Metrics {
  readonly contentType: string;
  render(): Promise<string>;
  /** Starts the clock for one reply. */
  meter(): ReplyMeter;
}

const SECONDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 640];
const PROBLEMS = ['malformed_call', 'truncated_call', 'malformed_arguments', 'unknown_tool'];

export function createMetrics(model: ChatModel, modelName: string): Metrics {
  const registry = new Registry();
  registry.setDefaultLabels({ model_name: modelName });
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  const counter = (name: string, help: string, ...labelNames: string[]) =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string) => new Histogram({ name, help, buckets: SECONDS, registers });

  // A model that does not know its load is judged by this API's own replies, which wait until their first output.
  const open = { running: 0, waiting: 0 };
  const load = () => model.load?.() ?? open;
  gauge('vllm:num_requests_running', 'Replies being generated.', () => load().running);
  gauge('vllm:num_requests_waiting', 'Replies waiting in the queue.', () => load().waiting);
  gauge('process_resident_memory_bytes', 'Resident memory of the process.', process.memoryUsage.rss);
  const firstToken = histogram('vllm:time_to_first_token_seconds', 'Time from a request to its first output.');
  const latency = histogram('vllm:e2e_request_latency_seconds', 'Time from a request to its last token.');
  const promptTokens = counter('vllm:prompt_tokens_total', 'Prompt tokens of finished replies.');
  const generatedTokens = counter('vllm:generation_tokens_total', 'Generated tokens of finished replies.');
  const prefixQueries = counter('vllm:prefix_cache_queries_total', 'Prompt tokens looked up in the prefix cache.');
  const prefixHits = counter('vllm:prefix_cache_hits_total', 'Prompt tokens found in the prefix cache.');
  const ended = counter('vllm:request_success_total', 'Replies, by how they ended.', 'finished_reason');
  const calls = counter('tenon:tool_calls_total', 'Tool calls returned.');
  const problems = counter('tenon:parse_problems_total', 'Faults in the calls that the model wrote.', 'problem');
  // A series that is absent until its first event hides that event from `rate()`.
  for (const problem of PROBLEMS) problems.inc({ problem }, 0);
  for (const reason of ['stop', 'length', 'abort', 'error']) ended.inc({ finished_reason: reason }, 0);

  function meter(): ReplyMeter {
    const began = performance.now();
    const seconds = () => (performance.now() - began) / 1000;
    let started = false;
    let state: 'waiting' | 'running' | 'ended' = 'waiting';
    open.waiting++;
    const end = (reason: string) => {
      if (state === 'ended') return;
      if (started) ended.inc({ finished_reason: reason });
      open[state]--;
      state = 'ended';
    };
    const see = (event: ChatEvent) => {
      if (event.type === 'start') started = true;
      else if (state === 'waiting' && event.type !== 'warning' && event.type !== 'prompt') {
        state = 'running';
        open.waiting--;
        open.running++;
        firstToken.observe(seconds());
      }
      if (event.type === 'invalid-call') problems.inc({ problem: event.problem });
      else if (event.type === 'call') {
        calls.inc();
        for (const problem of event.problems) problems.inc({ problem });
      } else if (event.type === 'finish') {
        latency.observe(seconds());
        promptTokens.inc(event.usage.promptTokens);
        generatedTokens.inc(event.usage.completionTokens);
        prefixQueries.inc(event.usage.promptTokens);
        prefixHits.inc(event.usage.cachedTokens);
        end(event.reason === 'length' ? 'length' : 'stop');
      }
    };
    return { see, stop: end };
  }

  return { contentType: registry.contentType, render: () => registry.metrics(), meter };
}
