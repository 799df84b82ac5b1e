import { type ChatTemplate, type ModelFiles, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { readText } from '../files/model-files.ts';
import { loadNamedTokens } from '../named-tokens.ts';
import { compileTemplate } from './jinja/compile-template.ts';

/** A checkpoint may have a template for requests with tools beside its usual one. */
interface Sources {
  usual: string | undefined;
  tools: string | undefined;
}

const EMPTY = 'The chat template is empty.';

/** The checkpoint's template, or `override` in its place, with the variables that transformers gives it. */
export async function loadChatTemplate(files: ModelFiles, override: string | undefined): Promise<ChatTemplate> {
  const [sources, namedTokens] = await Promise.all([
    override === undefined ? findSources(files) : { usual: override, tools: undefined },
    loadNamedTokens(files),
  ]);
  const missing = override === undefined ? `The model "${files.id}" has no chat template.` : EMPTY;
  return templateOf(sources, namedTokens, missing);
}

/** A chat template with no model. Its `bos_token` is empty, and its `eos_token` is `</s>`. */
export function compileChatTemplate(source: string): ChatTemplate {
  return templateOf({ usual: source, tools: undefined }, { bos_token: '', eos_token: '</s>' }, EMPTY);
}

function templateOf(sources: Sources, namedTokens: Record<string, string>, missing: string): ChatTemplate {
  const source = sources.tools ?? sources.usual;
  if (!source?.trim()) {
    throw new TenonError('invalid_config', missing, {
      remedy: 'Give one with --chat-template, or with the chatTemplate option of checkpoint().',
    });
  }
  const withTools = compileTemplate(source);
  const withoutTools = sources.usual && sources.usual !== source ? compileTemplate(sources.usual) : withTools;
  return {
    source: withTools.source,
    render: ({ messages, tools, variables }) =>
      (tools.length > 0 ? withTools : withoutTools).render({
        ...namedTokens,
        documents: null,
        add_generation_prompt: false,
        ...Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== undefined)),
        messages,
        tools: tools.length > 0 ? tools : null,
      }),
  };
}

async function findSources(files: ModelFiles): Promise<Sources> {
  const listed = await files.list();
  const read = async (name: string) =>
    listed.some((file) => file.name === name) ? readText(await files.path(name)) : undefined;
  const [usual, tools] = await Promise.all([
    read('chat_template.jinja'),
    read('additional_chat_templates/tool_use.jinja'),
  ]);
  if (usual !== undefined || tools !== undefined) return { usual, tools };

  const inline =
    (await files.json('tokenizer_config.json'))?.chat_template ??
    (await files.json('chat_template.json'))?.chat_template;
  const named = (name: string) => {
    const template = Array.isArray(inline)
      ? (inline.find((entry) => isObject(entry) && entry.name === name) as { template?: unknown } | undefined)?.template
      : isObject(inline) && inline[name];
    return typeof template === 'string' ? template : undefined;
  };
  return { usual: typeof inline === 'string' ? inline : named('default'), tools: named('tool_use') };
}
