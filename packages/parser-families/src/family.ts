import type { Parser, TemplateInput } from '@tenon/core';
import { describedParser, type ParserDescription } from '@tenon/parser-kit';

/** One way in which a family's models write calls. */
export interface Variant extends ParserDescription {
  /** Texts that all stand in the chat templates of these models. With none, the parser must be named. */
  signs?: readonly string[];
  reshapeHistory?(input: TemplateInput): TemplateInput;
}

/** A parser's names, and its variants. With no template to go by, it is the first. */
export type Family = readonly [names: Parser['names'], first: Variant, ...others: Variant[]];

export function familyParser([names, ...variants]: Family): Parser {
  const variantFor = (template: string) =>
    variants.find(({ signs }) => signs?.every((sign) => template.includes(sign)));
  const parserOf = ({ signs: _, reshapeHistory, ...description }: Variant): Parser => ({
    ...describedParser(names, description),
    ...(reshapeHistory && { reshapeHistory }),
    recognises: ({ template }) => variantFor(template) !== undefined,
    forModel: ({ template }) => parserOf(variantFor(template) ?? variants[0]),
  });
  return parserOf(variants[0]);
}
