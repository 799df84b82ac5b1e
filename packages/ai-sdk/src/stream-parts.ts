import type { LanguageModelV3StreamPart, LanguageModelV3Usage, SharedV3Warning } from '@ai-sdk/provider';
import type { ChatEvent, Problem, ReplyUsage } from '@tenon/core';

type Part = LanguageModelV3StreamPart;

/** Maps the events of one reply to the SDK's stream parts. */
export class PartMapper {
  /** Held for `stream-start` until the runtime's own warnings, which follow `start`, are in. */
  #warnings: SharedV3Warning[] | undefined;
  #block: { kind: 'text' | 'reasoning' | 'tool-input'; id: string } | undefined;
  #blocks = 0;
  readonly #problems: Problem[] = [];

  constructor(warnings: readonly SharedV3Warning[]) {
    this.#warnings = [...warnings];
  }

  map(event: ChatEvent): Part[] {
    if (event.type === 'start' || event.type === 'logprobs') return [];
    const warnings = this.#warnings;
    if (event.type === 'warning') {
      warnings?.push({ type: 'compatibility', feature: event.warning.code, details: event.warning.message });
      return [];
    }
    this.#warnings = undefined;
    const parts = this.#content(event);
    return warnings ? [{ type: 'stream-start', warnings }, ...parts] : parts;
  }

  #content(event: Exclude<ChatEvent, { type: 'start' | 'logprobs' | 'warning' }>): Part[] {
    switch (event.type) {
      case 'prompt':
      case 'raw':
        return [];
      case 'text':
      case 'reasoning': {
        const open = this.#block?.kind === event.type ? this.#block : undefined;
        const id = open?.id ?? `${event.type}-${this.#blocks++}`;
        const opening: Part[] = open ? [] : [...this.#close(), { type: `${event.type}-start`, id }];
        this.#block = { kind: event.type, id };
        return [...opening, { type: `${event.type}-delta`, id, delta: event.text }];
      }
      case 'call-start':
        // The SDK cannot take input back, so it is streamed only where a grammar guarantees that a call follows.
        return event.pinned ? this.#openInput(event.id, event.name) : [];
      case 'call-delta':
        return this.#block?.id === event.id ? [{ type: 'tool-input-delta', id: event.id, delta: event.text }] : [];
      case 'call': {
        const { id, name, arguments: input } = event.call;
        this.#problems.push(...event.problems);
        const whole: Part[] =
          this.#block?.id === id ? [] : [...this.#openInput(id, name), { type: 'tool-input-delta', id, delta: input }];
        return [...whole, ...this.#close(), { type: 'tool-call', toolCallId: id, toolName: name, input }];
      }
      case 'invalid-call':
        // Its raw text follows as an event of its own.
        this.#problems.push(event.problem);
        return [];
      case 'finish':
        return [
          ...this.#close(),
          {
            type: 'finish',
            finishReason: { unified: event.reason, raw: event.reason },
            usage: usageOf(event.usage),
            providerMetadata: { tenon: { problems: this.#problems } },
          },
        ];
    }
  }

  #openInput(id: string, toolName: string): Part[] {
    const closing = this.#close();
    this.#block = { kind: 'tool-input', id };
    return [...closing, { type: 'tool-input-start', id, toolName }];
  }

  #close(): Part[] {
    const block = this.#block;
    this.#block = undefined;
    return block ? [{ type: `${block.kind}-end`, id: block.id }] : [];
  }
}

function usageOf({ promptTokens, cachedTokens, completionTokens, reasoningTokens }: ReplyUsage): LanguageModelV3Usage {
  return {
    inputTokens: {
      total: promptTokens,
      noCache: promptTokens - cachedTokens,
      cacheRead: cachedTokens,
      cacheWrite: undefined,
    },
    outputTokens: { total: completionTokens, text: completionTokens - reasoningTokens, reasoning: reasoningTokens },
  };
}
