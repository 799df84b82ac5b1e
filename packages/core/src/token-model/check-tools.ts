import type { ChatRequest } from '../contracts/chat-request.ts';
import { TenonError } from '../errors.ts';
import type { TokenModel } from './dialect.ts';

/** Refuses tools that the model would never see, or whose calls nothing would read. */
export function checkToolsWork({ tools = [], toolChoice }: ChatRequest, model: TokenModel): void {
  if (tools.length === 0 || toolChoice === 'none') return;
  if (!model.listsTools) {
    throw new TenonError(
      'template_error',
      `The chat template of ${model.id} would leave the tools out of the prompt.`,
      {
        remedy: 'Pass a template with tools to --chat-template (chatTemplate); for a ChatML model, use chatml-tools.',
        param: 'tools',
      },
    );
  }
  if (!model.parser) {
    const message = `No tool call parser is set for ${model.id}, so calls would arrive as text. ${model.misfit ?? ''}`;
    throw new TenonError('unsupported', message.trimEnd(), {
      remedy: 'Name one with --tool-call-parser (toolCallParser).',
      param: 'tools',
    });
  }
}
