import { type Json, TenonError } from '@tenon/core';

const anyOf = (words: string) => new RegExp(`^--(?:${words.trim().split(/\s+/).join('|')})$`);

/** Starting without these would serve something other than what the command line promises. */
const REFUSED: readonly [flag: RegExp, remedy: string][] = [
  [/^--ssl-/, 'Put a proxy that ends TLS in front of the server.'],
  [/^--(?:uds|grpc|grpc-port|tokens-only)$/, 'Serve the OpenAI API over HTTP, with --host and --port.'],
  [/^--middleware$/, 'Mount the API in a Fastify app of your own; see docs/server.md.'],
  [/^--config$/, "Give the file's settings as flags."],
  [/^--lora-modules$/, 'Merge the adapter into the checkpoint, and serve that.'],
];

/** Flags of vLLM that take no value, and have no meaning here. Checked against vLLM 0.35. */
const IDLE_SWITCH = anyOf(`
  (?!disable-access-log-for-endpoints)(?:no|enable|disable|trust|skip|use|calculate|return)-.+
  enforce-eager async-scheduling language-model-only headless allow-credentials allow-deprecated-quantization
  kv-sharing-fast-prefill ray-workers-use-nsight numa-bind log-error-stack aggregate-engine-logging monokernel
  interleave-mm-strings kv-cache-metrics cudagraph-metrics data-parallel-.+-lb mm-encoder-only mm-device-do-normalize
  sleep-mode-offload-cudagraph checkpoint-prepare-on-startup shuffle-safetensors-files dcp-q-replicate
  swa-bounded-replay fully-sharded-loras specialize-active-lora jit-monitor-verbose scheduler-reserve-full-isl
  long-prefill-token-threshold-adaptive fail-on-environ-validation cohere-is-reasoning-model
`);
const IDLE_SHORT_SWITCH = /^-(?:ep|dp[ehm]|O\d)$/;

/** Those that take a value, by their last word, their first word, or their name. */
const IDLE_OPTION = anyOf(`
  .+-(?:config|sizes?|backend|dtype|mode|format|policy|strategy|gb|cls|threshold|kwargs|endpoints?|timeout)
  .+-(?:seconds|interval|utilization|overrides|workers|threads|params|map|window|depth|priority|effort|tokens)
  (?:data-parallel|dp|dbo|mm|mamba|hf|tokenizer|rope|spec|speculative|ngram|num|h11|uvicorn|numa-bind|offload)-.+
  (?:lora|video|sleep|prefix|kv-cache|master|max-(?:num|long|cpu|lora|expert|async))-.+
  dtype quantization devices? device-ids swap-space seed download-dir code-revision task runner convert
  model-impl limit-mm-per-prompt max-loras default-mm-loras max-logprobs max-seq-len-to-capture api-server-count
  optimization-level allowed-(?:methods|headers|local-media-path|media-domains) root-path response-role tool-server
  log-config-file logits-processors ignore-patterns nnodes node-rank collect-detailed-traces masked-token-ids
  io-processor-plugin pt-load-map-location show-hidden-metrics-for-version per-request-spec-decode-metrics
  max-log-len replayssm-buffer-len custom-histogram-buckets watermark fingerprint-value headless-client-handshake-address
`);
const IDLE_SHORT_OPTION = /^-(?:tp|pp|dp[a-z]?|dcp|pcp|q|cc|sc|ac|asc|dc|n|r|O)$/;

/**
 * Makes the arguments of `vllm serve` fit this command: `--flag.key value` becomes `--flag {"key": value}`, and vLLM's
 * flags for hardware, scheduling and logging are taken out and named. A flag that neither program has is left for the
 * parser to refuse, since it may be a mistyped `--api-key`.
 */
export function adaptVllmFlags(
  given: readonly string[],
  isOwn: (flag: string) => boolean,
): { args: string[]; ignored: string[] } {
  const rest = [...given];
  const args: string[] = [];
  const ignored = new Set<string>();
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') return { args: [...args, arg, ...rest], ignored: [...ignored] };
    const [, flag = '', path, attached] = /^(--?[a-z][\w-]*)(?:\.([^=]+))?(?:=(.*))?$/is.exec(arg) ?? [];
    const takeValue = () => attached ?? (rest[0]?.startsWith('--') ? undefined : rest.shift());
    const refusal = REFUSED.find(([pattern]) => pattern.test(flag));
    if (refusal) throw new TenonError('unsupported', `${flag} is not supported.`, { remedy: refusal[1] });
    if (isOwn(flag)) {
      args.push(path === undefined ? arg : `${flag}=${JSON.stringify(nest(path, takeValue() ?? 'true'))}`);
    } else if (IDLE_SWITCH.test(flag) || IDLE_SHORT_SWITCH.test(flag)) {
      ignored.add(flag);
    } else if (IDLE_OPTION.test(flag) || IDLE_SHORT_OPTION.test(flag)) {
      ignored.add(flag);
      takeValue();
      // Some take a list of sizes.
      while (/^\d+$/.test(rest[0] ?? '')) rest.shift();
    } else args.push(arg);
  }
  return { args, ignored: [...ignored] };
}

function nest(path: string, text: string): Json {
  return path.split('.').reduceRight<Json>((value, key) => ({ [key]: value }), readValue(text));
}

/** JSON, Python's `True` and `False`, or else a string. */
function readValue(text: string): Json {
  try {
    return JSON.parse(/^(?:True|False)$/.test(text) ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}
