import type { ModelTokens, Runtime, ToolDefinition } from '@tenon/core';
import type { PromptPart, Step, StepDetail } from './protocol.ts';

const LOOKS_LIKE_MARKER = /(<[|｜/]?[\w|｜▁:]{1,40}>|\[\/?[A-Z_]{3,20}\])/;
const QUESTION = [{ role: 'user', content: '?' }] as const;
/** With it in the list, a tool's cost leaves out the instructions that come with any list of tools. */
const OTHER: ToolDefinition = { name: 'another_tool_', description: 'Another.' };

/** A step with what only its model can say of it. */
export async function detailOf(step: Step, runtime: Runtime | undefined): Promise<StepDetail> {
  const own = runtime?.model.id === step.model ? runtime : undefined;
  const { promptTokens = 1, cachedTokens = 0 } = step.parse?.usage ?? {};
  const { tokens } = own?.model ?? {};
  const ids = await tokens?.encode(step.prompt);
  // The counts differ if a message held marker text, which was sent as plain text.
  const exact = tokens && ids?.length === promptTokens ? partsOfIds(ids, cachedTokens, tokens) : undefined;
  return {
    ...step,
    prompt: exact ?? partsOfText(step.prompt, Math.round((step.prompt.length * cachedTokens) / promptTokens)),
    isExact: exact !== undefined,
    tools: await costsOf(step.tools, own),
  };
}

function partsOfIds(ids: readonly number[], cached: number, { vocabulary }: ModelTokens): PromptPart[] {
  const markers = new Set([...vocabulary.markers.values()].map(({ id }) => id));
  const decoder = new TextDecoder();
  const parts: PromptPart[] = [];
  for (const [index, id] of ids.entries()) {
    const text = decoder.decode(vocabulary.bytes(id), { stream: true });
    const [last, isMarker, isCached] = [parts.at(-1), markers.has(id), index < cached];
    if (last && !last.isMarker && !isMarker && last.isCached === isCached) last.text += text;
    else parts.push({ text, isMarker, isCached });
  }
  return parts;
}

function partsOfText(prompt: string, cached: number): PromptPart[] {
  let end = 0;
  return prompt.split(LOOKS_LIKE_MARKER).flatMap((text, index) => {
    const [isMarker, cut] = [index % 2 === 1, Math.max(0, cached - end)];
    end += text.length;
    const halves = isMarker ? (cut > 0 ? [text, ''] : ['', text]) : [text.slice(0, cut), text.slice(cut)];
    return halves.flatMap((half, at) => (half ? { text: half, isMarker, isCached: at === 0 } : []));
  });
}

async function costsOf(names: readonly string[], runtime: Runtime | undefined): Promise<StepDetail['tools']> {
  const count = (...tools: ToolDefinition[]) =>
    runtime?.model.countTokens?.({ messages: QUESTION, tools: [OTHER, ...tools] }).catch(() => undefined);
  const [frame, all = []] = [await count(), await runtime?.tools()];
  const costs: StepDetail['tools'] = [];
  for (const name of names) {
    const tool = all.find((each) => each.name === name);
    const total = tool && (await count({ name, description: tool.description, parameters: tool.parameters }));
    costs.push({ name, tokens: total && frame && total - frame });
  }
  return costs;
}
