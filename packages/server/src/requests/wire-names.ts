import type { WireName } from '../http/errors.ts';

/** Replacements for the start of a runtime's parameter. The first that matches is used. */
export type Renames = readonly (readonly [pattern: RegExp, name: string])[];

const COMMON: Renames = [
  [/^toolChoice.*/, 'tool_choice'],
  [/^templateVariables\.reasoning_effort/, 'reasoning_effort'],
  [/^templateVariables/, 'chat_template_kwargs'],
  [/^stopIds/, 'stop_token_ids'],
  [/^reasoningBudget/, 'thinking_token_budget'],
];

/**
 * What has no entry only changes from camel case to snake case. Paths inside a schema are the client's own.
 * `toolParams` says where in the body each tool stands that the runtime was given.
 */
export function wireNames(renames: Renames, toolParams: readonly string[]): WireName {
  return (given) => {
    const param = given.replace(/^tools\[(\d+)\]/, (tool, index) => toolParams[Number(index)] ?? tool);
    const rename = [...renames, ...COMMON].find(([pattern]) => pattern.test(param));
    if (rename) return param.replace(...rename);
    return param.replace(/^(?:sampling\.)?(\w+)/, (_, field: string) =>
      field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    );
  };
}
