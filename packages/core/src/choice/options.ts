import { checkOptions, type KnownOptions } from '../check-options.ts';
import { TenonError } from '../errors.ts';

/** How the tools for a step are chosen from a long list. */
export interface ToolSelection {
  /** A list of up to so many tools is offered whole. The default is 20. */
  above?: number | undefined;
  /** The most tools that one request or one search brings. The default is 5. */
  count?: number | undefined;
  /** Tools that are always offered, named as in a rule's `tool`. */
  pin?: readonly string[] | undefined;
  /** False leaves out the tool through which the model asks for others. */
  search?: boolean | undefined;
}

const KNOWN: KnownOptions<ToolSelection> = { above: 'number', count: 'number', pin: 'array', search: 'boolean' };

export function checkSelection(selection: ToolSelection | false | undefined): void {
  if (selection === false || selection === undefined) return;
  checkOptions('toolSelection', selection, KNOWN);
  const { above = 0, count = 1, pin = [] } = selection;
  if (above < 0) throw refuse('above', 'cannot be negative');
  if (!Number.isInteger(count) || count < 1) throw refuse('count', 'must be a whole number of at least 1');
  if (!pin.every((name) => typeof name === 'string' && name)) throw refuse('pin', 'must be a list of names');
}

const refuse = (param: string, fault: string) =>
  new TenonError('invalid_config', `In toolSelection, ${param} ${fault}.`, { param });
