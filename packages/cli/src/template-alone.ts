import { CHAT_TEMPLATE, CONTRACT_VERSION, createHost, type PluginHost, TOKENIZER, type Tokenizer } from '@tenon/core';
import { flaggedPlugins, type ParserFlags } from './flags/parser-flags.ts';
import { templateText } from './open.ts';

/** With no model there is no vocabulary, so each byte is a token and nothing is a marker. */
const BYTES: Tokenizer = {
  vocabulary: { size: 256, bytes: (id) => Uint8Array.of(id), markers: new Map() },
  shield: (text) => text,
  encode: (text) => [...Buffer.from(text)],
  encodePrompt: async (text) => BYTES.encode(text),
  createDecoder() {
    const decoder = new TextDecoder();
    return { push: (id) => decoder.decode(Uint8Array.of(id), { stream: true }), end: () => decoder.decode() };
  },
};

/** Runs `work` on the parsers and the template that `--chat-template` gives, with no model. */
export async function withTemplateAlone<T>(
  flags: ParserFlags & { chatTemplate: string },
  work: (host: PluginHost) => Promise<T>,
): Promise<T> {
  const { compileChatTemplate } = await import('@tenon/checkpoint');
  const { constraints } = await import('@tenon/constraints');
  const { standardParsers } = await import('@tenon/standard');
  const template = compileChatTemplate(await templateText(flags.chatTemplate));
  const host = createHost({
    plugins: [
      {
        name: 'template-alone',
        contract: CONTRACT_VERSION,
        setup({ provide }) {
          provide(CHAT_TEMPLATE, () => template);
          provide(TOKENIZER, () => BYTES);
        },
      },
      constraints(),
      standardParsers(),
      await flaggedPlugins(flags),
    ],
  });
  try {
    return await work(host);
  } finally {
    await host.dispose();
  }
}
