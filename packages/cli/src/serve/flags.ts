import { type JsonObject, messageOf } from '@tenon/core';
import { type Command, InvalidArgumentError } from 'commander';
import { addEmbeddingFlags, type EmbeddingFlags } from '../flags/embedding-flags.ts';
import { addEngineFlags, type EngineFlags } from '../flags/engine-flags.ts';
import { addModelFlags, type ModelFlags, TRACE_FLAG, type TraceFlags } from '../flags/model-flags.ts';
import { jsonObject, size, wholeNumber } from '../flags/values.ts';

export interface ServeFlags extends ModelFlags, EngineFlags, EmbeddingFlags, TraceFlags {
  host: string;
  port: number;
  apiKey?: string[];
  allowedOrigins?: string[];
  allowedHosts?: string[];
  servedModelName?: string[];
  maxBodyBytes?: number;
  maxOpenRequests?: number;
  shutdownTimeout?: number;
  enableAutoToolChoice?: boolean;
  excludeToolsWhenToolChoiceNone?: boolean;
  structuredOutputsConfig?: JsonObject;
}

export function addServeFlags(command: Command): Command {
  command
    .optionsGroup('Server:')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', port, 8000)
    .option('--api-key <keys...>', 'keys, one of which a client must send (env: VLLM_API_KEY)')
    .option('--allowed-origins <list>', 'web pages that may call the server (default: none)', list)
    .option('--allowed-hosts <list>', 'names for the Host header, beside localhost and IP addresses', list)
    .option('--served-model-name <names...>', "the model's names in the API (default: its id)")
    .option('--max-body-bytes <size>', 'the largest request body (default: 8M)', size)
    .option('--max-open-requests <count>', 'requests that may be open at once (default: 512)', wholeNumber(1))
    .option(
      '--shutdown-timeout <seconds>',
      'how long open requests may run after SIGTERM (default: 30)',
      wholeNumber(0),
    )
    .option(...TRACE_FLAG)
    .optionsGroup('Tool calls:')
    .option('--enable-auto-tool-choice', 'let the model choose whether to call a tool (the default)')
    .option('--no-enable-auto-tool-choice', 'refuse tool_choice "auto"')
    .option('--exclude-tools-when-tool-choice-none', 'leave tools out of the prompt under "none" (the default)')
    .option('--no-exclude-tools-when-tool-choice-none', 'keep them in, which spares the prefix cache')
    .option(
      '--structured-outputs-config <json>',
      '{"enable_in_reasoning": true} leaves no room for thought',
      jsonObject,
    );
  addEmbeddingFlags(command.optionsGroup('Embeddings:'), 'to serve at /v1/embeddings');
  return addEngineFlags(addModelFlags(command));
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port from 0 to 65535.');
}

/** Reads a JSON array, as vLLM takes, or items with commas between them. The flag may be given many times. */
function list(text: string, earlier: string[] = []): string[] {
  try {
    const items: unknown[] = text.trimStart().startsWith('[') ? JSON.parse(text) : text.split(',');
    return [...earlier, ...items.map((item) => String(item).trim()).filter(Boolean)];
  } catch (error) {
    throw new InvalidArgumentError(`It is not a JSON array: ${messageOf(error)}.`);
  }
}
