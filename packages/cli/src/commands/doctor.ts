import { type Diagnosis, diagnose, MODEL_FILES, messageOf, type PluginHost, type ToolDefinition } from '@tenon/core';
import { Command } from 'commander';
import { readJson, toolsIn } from '../files.ts';
import { deviceOption, type EngineFlags, weightsOption } from '../flags/engine-flags.ts';
import { addModelFlags, type ModelFlags, replyDefaults } from '../flags/model-flags.ts';
import { parserChoice } from '../flags/parser-flags.ts';
import { withHost } from '../open.ts';
import { withTemplateAlone } from '../template-alone.ts';
import { printableLine } from '../terminal/printable.ts';

const SAMPLE_TOOL: ToolDefinition = {
  name: 'get_weather',
  description: 'The weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

type Flags = ModelFlags & Pick<EngineFlags, 'device' | 'weights'> & { tools?: string };

const row = (label: string, value: string) => `${label.padEnd(18)}${value}`;

export function doctorCommand(): Command {
  const command = new Command('doctor')
    .description('say why calls would arrive as text, and the remedy; needs no weights')
    .argument('[model]', 'a hub id, a folder or a GGUF file; with none, --chat-template is examined alone')
    .option('--tools <file>', 'tools whose cost in tokens to print')
    .addOption(deviceOption())
    .addOption(weightsOption());
  return addModelFlags(command).action(async (model: string | undefined, flags: Flags) => {
    const tools = flags.tools === undefined ? undefined : toolsIn(await readJson(flags.tools), flags.tools);
    const options = { ...parserChoice(flags), defaults: replyDefaults(flags) };
    const { chatTemplate } = flags;
    const named = model ?? flags.model;
    // The cost of tools is in a model's tokens, so asking for it asks for a model.
    const isAlone = chatTemplate !== undefined && named === undefined && !tools;
    const examine = async (host: PluginHost) => {
      const diagnosis = await diagnose(host, options);
      if (!isAlone) console.log(printableLine(row('Device', await deviceOf(host, flags))));
      for (const line of report(diagnosis, tools, !isAlone)) console.log(printableLine(line));
      if (diagnosis.findings.length > 0) process.exitCode = 1;
    };
    await (isAlone
      ? withTemplateAlone({ ...flags, chatTemplate }, examine)
      : withHost({ ...flags, model: named }, examine));
  });
}

async function deviceOf(host: PluginHost, { device, weights }: Flags): Promise<string> {
  const { describeDevice } = await import('@tenon/engine');
  try {
    const verdict = await describeDevice(await host.get(MODEL_FILES), { device, weights });
    return `${verdict.device}. ${verdict.reason}`;
  } catch (error) {
    if (device === 'gpu') process.exitCode = 1;
    return `none. ${messageOf(error)}`;
  }
}

function* report(diagnosis: Diagnosis, tools: ToolDefinition[] | undefined, hasTokens: boolean): Generator<string> {
  const { sample, findings, costOf } = diagnosis;
  yield row('Tool call parser', diagnosis.toolCallParser ?? 'none');
  yield row('Reasoning parser', diagnosis.reasoningParser ?? 'none');
  if (sample) yield row('Sample call', sample.text.trim());
  yield row('Read back', sample?.readBack ? 'yes' : 'no');
  if (hasTokens && !findings.some(({ code }) => code === 'template_fails' || code === 'template_without_tools')) {
    const total = costOf(tools ?? [SAMPLE_TOOL]);
    yield row('Cost of tools', `${total} tokens for ${tools ? `${tools.length} in all` : 'one small tool'}`);
    const frame = costOf([SAMPLE_TOOL]);
    for (const tool of tools ?? []) yield row('', `${costOf([SAMPLE_TOOL, tool]) - frame} for ${tool.name}`);
  }
  yield '';
  if (findings.length === 0) yield 'No problems found: calls are read as calls, and constrained.';
  for (const { message, remedy } of findings) yield* [`Problem: ${message}`, `Remedy:  ${remedy}`];
}
