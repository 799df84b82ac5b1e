import { messageOf, TenonError } from '@tenon/core';
import { unshield } from '../../tokenizer/shield.ts';
import { Budget } from './budget.ts';
import { GLOBALS } from './builtins/globals.ts';
import { Printer } from './execute.ts';
import { Fault, Refusal } from './fault.ts';
import { fromJavaScript } from './python/json.ts';
import { Scope } from './scope.ts';
import { parseTemplate } from './syntax/parse-template.ts';

/** The longest template, in characters. */
export const MAX_TEMPLATE_LENGTH = 2 ** 19;
const MAX_MESSAGE_LENGTH = 1000;

/** A parsed template. */
export interface Template {
  /** The text without a BOM and with plain line ends. */
  readonly source: string;
  render(variables: Record<string, unknown>): string;
}

/**
 * Parses Jinja text that is to render as it does in Python under transformers. Templates were written against
 * Python's values, such as `None` and `1.0`, so they run on a model of those, and never on JavaScript's own.
 */
export function compileTemplate(text: string): Template {
  const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const statements = reporting('cannot be parsed', () => {
    if (source.length > MAX_TEMPLATE_LENGTH) throw new Fault(`it is longer than ${MAX_TEMPLATE_LENGTH} characters`);
    return parseTemplate(source);
  });
  return {
    source,
    render: (variables) =>
      reporting('failed', () => {
        const scope = new Scope(new Budget());
        for (const [name, value] of Object.entries(GLOBALS)) scope.set(name, value);
        for (const [name, value] of Object.entries(variables)) scope.set(name, fromJavaScript(value, scope.budget));
        return new Printer().render(statements, scope);
      }),
  };
}

function reporting<T>(outcome: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const message = unshield(messageOf(cause).slice(0, MAX_MESSAGE_LENGTH));
    if (cause instanceof Refusal) {
      throw new TenonError('template_error', `The chat template refuses the conversation: ${message}`, { cause });
    }
    const place = cause instanceof Fault && cause.line ? ` at line ${cause.line}` : '';
    throw new TenonError('template_error', `The chat template ${outcome}${place}: ${message}.`, {
      remedy: 'If the fault lies with the template, give another with --chat-template.',
      cause,
    });
  }
}
