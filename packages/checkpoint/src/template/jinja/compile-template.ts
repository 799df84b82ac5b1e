import { Template } from '@huggingface/jinja';
import { messageOf, RawJson, TenonError } from '@tenon/core';

/** Compiles Jinja text. */
export function compileTemplate(source: string) {
  const template = new Template(source);
  const plain = (_: string, value: unknown) => (RawJson.isInstance(value) ? JSON.parse(value.text) : value);
  return {
    source,
    render(variables: Record<string, unknown>): string {
      try {
        return template.render(JSON.parse(JSON.stringify(variables, plain)));
      } catch (cause) {
        throw new TenonError('template_error', `The chat template failed: ${messageOf(cause)}`, { cause });
      }
    },
  };
}
