import type { LanguageModelV3CallOptions, SharedV3Warning } from '@ai-sdk/provider';
import type { ChatFeature, ChatRequest, ChatSettings, Message, Sampling, ToolDefinition } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { convertPrompt } from './convert-prompt.ts';

type JsonFormat = Extract<LanguageModelV3CallOptions['responseFormat'], { type: 'json' }>;

const SAMPLING = ['temperature', 'topP', 'topK', 'presencePenalty', 'frequencyPenalty', 'seed'] as const;

/** What `providerOptions.tenon` may hold. */
const SETTINGS: Readonly<Record<Exclude<keyof ChatSettings, 'inspect'>, true>> = {
  sampling: true,
  maxTokens: true,
  stop: true,
  parallelToolCalls: true,
  maxToolCalls: true,
  strictLevel: true,
  enforceStrictTools: true,
  keyOrder: true,
  enableInReasoning: true,
  reasoningBudget: true,
  keepToolsInPrompt: true,
  shieldMarkers: true,
  templateVariables: true,
};

/** One call of the SDK as a request, with a warning for each thing in it that has no effect. */
export function convertCall(
  options: LanguageModelV3CallOptions,
  unsupported: readonly ChatFeature[],
): { request: ChatRequest; warnings: SharedV3Warning[] } {
  const warnings: SharedV3Warning[] = [];
  const ignore = (feature: string, details: string) => warnings.push({ type: 'unsupported', feature, details });

  const given = options.providerOptions?.tenon ?? {};
  const settings: ChatSettings = Object.fromEntries(
    Object.entries(given).filter(([key]) => Object.hasOwn(SETTINGS, key)),
  );
  for (const key of Object.keys(given)) {
    if (!Object.hasOwn(SETTINGS, key)) ignore(`providerOptions.tenon.${key}`, 'Tenon has no such setting.');
  }

  const sampling: Sampling = isObject(settings.sampling) ? { ...settings.sampling } : {};
  for (const name of SAMPLING) {
    if (options[name] === undefined) continue;
    if (unsupported.includes(name)) ignore(name, 'The engine does not support it.');
    else sampling[name] = options[name];
  }

  const tools = (options.tools ?? []).flatMap((tool): ToolDefinition[] => {
    if (tool.type === 'provider') {
      ignore(`provider tool ${tool.id}`, 'It was not offered to the model.');
      return [];
    }
    if (tool.inputExamples?.length) ignore(`inputExamples of ${tool.name}`, 'Use addToolInputExamplesMiddleware.');
    return [
      {
        name: tool.name,
        description: tool.description,
        parameters: parametersOf(tool.inputSchema),
        strict: tool.strict,
      },
    ];
  });

  const { toolChoice, responseFormat } = options;
  const json = responseFormat?.type === 'json' ? responseFormat : undefined;

  const request: ChatRequest = {
    ...settings,
    messages: withFormat(convertPrompt(options.prompt, warnings), json),
    tools,
    toolChoice: toolChoice?.type === 'tool' ? { name: toolChoice.toolName } : toolChoice?.type,
    answer: json && { type: 'json', schema: json.schema && { ...json.schema } },
    sampling,
    maxTokens: options.maxOutputTokens ?? settings.maxTokens,
    stop: options.stopSequences ?? settings.stop,
    signal: options.abortSignal,
  };
  return { request, warnings };
}

/** A model that is held to JSON without being told wants to write prose, and calls a tool again in its place. */
function withFormat(messages: Message[], json: JsonFormat | undefined): Message[] {
  if (!json) return messages;
  const schema = json.schema ? ` that fits this schema: ${JSON.stringify(parametersOf(json.schema))}` : '.';
  const content = [`Give your final answer as JSON${schema}`, json.description].filter(Boolean).join('\n');
  const end = messages.findIndex(({ role }) => role !== 'system');
  return messages.toSpliced(end < 0 ? messages.length : end, 0, { role: 'system', content });
}

/** The SDK names draft 7 in every schema, which would only cost tokens in the prompt. */
function parametersOf({ $schema, ...schema }: { $schema?: string | undefined }): ToolDefinition['parameters'] {
  return $schema === undefined || $schema.includes('draft-07') ? schema : { $schema, ...schema };
}
