import {
  type LanguageModelV3Message,
  type LanguageModelV3Prompt,
  type LanguageModelV3ToolResultOutput,
  type LanguageModelV3ToolResultPart,
  type SharedV3Warning,
  UnsupportedFunctionalityError,
} from '@ai-sdk/provider';
import type { AssistantMessage, Message } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

type AssistantParts = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'];

/** The SDK's prompt as Tenon's messages. What a tool's result loses is added to `warnings`. */
export function convertPrompt(prompt: LanguageModelV3Prompt, warnings: SharedV3Warning[]): Message[] {
  const resultOf = (part: LanguageModelV3ToolResultPart): Message => ({
    role: 'tool',
    toolCallId: part.toolCallId,
    content: textOfOutput(part.output, warnings),
  });
  return prompt.flatMap(({ role, content }): Message[] => {
    switch (role) {
      case 'system':
        return [{ role, content }];
      case 'user':
        return [{ role, content: content.map((part) => (part.type === 'text' ? part.text : refuse(part))).join('\n') }];
      case 'assistant':
        // A tool that another provider ran has its result in the same message as its call.
        return [replyOf(content), ...content.filter((part) => part.type === 'tool-result').map(resultOf)];
      default:
        return content.filter((part) => part.type === 'tool-result').map(resultOf);
    }
  });
}

function replyOf(parts: AssistantParts): AssistantMessage {
  const message: AssistantMessage = { role: 'assistant', content: '' };
  for (const part of parts) {
    if (part.type === 'text') message.content += part.text;
    else if (part.type === 'reasoning') message.reasoning = (message.reasoning ?? '') + part.text;
    else if (part.type === 'file') refuse(part);
    else if (part.type === 'tool-call') {
      // The SDK keeps input that it could not parse as a string, which no chat template can render.
      const input = JSON.stringify(isObject(part.input) ? part.input : {});
      message.toolCalls ??= [];
      message.toolCalls.push({ id: part.toolCallId, name: part.toolName, arguments: input });
    }
  }
  return message;
}

function textOfOutput(output: LanguageModelV3ToolResultOutput, warnings: SharedV3Warning[]): string {
  switch (output.type) {
    case 'text':
    case 'error-text':
      return output.value;
    case 'json':
    case 'error-json':
      return JSON.stringify(output.value);
    case 'execution-denied':
      return output.reason ? `The call was denied: ${output.reason}` : 'The call was denied.';
    case 'content':
      return output.value
        .map((part) => {
          if (part.type === 'text') return part.text;
          warnings.push({ type: 'unsupported', feature: `${part.type} in a tool result`, details: 'It was left out.' });
          return `[${part.type} left out]`;
        })
        .join('\n');
  }
}

function refuse({ mediaType }: { mediaType: string }): never {
  throw new UnsupportedFunctionalityError({
    functionality: `${mediaType} files`,
    message: `Tenon runs text models, and the prompt holds a file of type ${mediaType}. Pass its text in a text part.`,
  });
}
