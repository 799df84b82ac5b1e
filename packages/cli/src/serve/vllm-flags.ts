import { type Json, TenonError } from '@tenon/core';

const anyOf = (words: string) => new RegExp(`^--(?:${words.trim().split(/\s+/).join('|')})$`);

/** Starting without these would serve something other than what the command line promises. */
const REFUSED: readonly [flag: RegExp, remedy: string][] = [
  [/^--ssl-/, 'Put a proxy that ends TLS in front of the server.'],
  [/^--uds$/, 'Use --host and --port.'],
  [/^--middleware$/, 'Mount the API in a Fastify app of your own; see docs/server.md.'],
  [/^--config$/, "Give the file's settings as flags."],
  [/^--lora-modules$/, 'Merge the adapter into the checkpoint, and serve that.'],
];

/** Flags of vLLM that take no value, and have no meaning here. */
const IDLE_SWITCH = anyOf(`
  (?:no|enable|disable|trust|skip|use|calculate)-.+ enforce-eager async-scheduling language-model-only headless
  allow-credentials allow-deprecated-quantization kv-sharing-fast-prefill ray-workers-use-nsight numa-bind
  return-tokens-as-token-ids log-error-stack aggregate-engine-logging interleave-mm-strings kv-cache-metrics
  cudagraph-metrics data-parallel-(?:hybrid|external)-lb
`);

/** Those that take a value. */
const IDLE_OPTION = anyOf(`
  (?!no-|enable-|disable-).+-(?:config|sizes?|backend|dtype|mode|format|policy|strategy|gb|cls|threshold|kwargs|endpoint|timeout)
  (?:data-parallel|mm|mamba|hf|tokenizer|rope|speculative|ngram|num|h11|max-num|max-long|max-cpu|uvicorn)-.+
  dtype quantization device gpu-memory-utilization swap-space seed tokenizer download-dir code-revision task runner
  convert model-impl limit-mm-per-prompt max-loras max-lora-rank max-logprobs max-log-len max-seq-len-to-capture
  max-parallel-loading-workers api-server-count stream-interval optimization-level prefix-caching-hash-algo
  allowed-(?:methods|headers|local-media-path|media-domains) root-path response-role log-config-file tool-server
  logits-processors ignore-patterns nnodes node-rank master-addr master-port collect-detailed-traces
  disable-access-log-for-endpoints
`);
const IDLE_SHORT_OPTION = /^-(?:tp|pp|dp[a-z]?|dcp|pcp|q|cc|sc|ac|asc|O)$/;
const IDLE_SHORT_SWITCH = /^-(?:ep|O\d)$/;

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
    } else if (IDLE_OPTION.test(flag) || IDLE_SHORT_OPTION.test(flag)) {
      ignored.add(flag);
      takeValue();
      // Some take a list of sizes.
      while (/^\d+$/.test(rest[0] ?? '')) rest.shift();
    } else if (IDLE_SWITCH.test(flag) || IDLE_SHORT_SWITCH.test(flag)) ignored.add(flag);
    else args.push(arg);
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
