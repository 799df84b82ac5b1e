import { type JsonSchema, type MemberSyntax, outlineOf } from '@tenon/core';
import { choice, EMPTY, NOTHING, type Node, sequence } from '../grammar/nodes.ts';
import type { Term } from '../regular/terms.ts';
import { ARRAY, EVERY_TYPE, FALSE, type Formula, NULL, NUMBER, OBJECT, STRING, TRUE } from '../schema/formulas.ts';
import { type Layout, ObjectNodes } from './objects.ts';
import { type Restrictions, Shape, START } from './shape.ts';
import type { Values } from './values.ts';

const LOOKS_LIKE_JSON = String.raw`\s*(["'[{][^]*|([-+.\d][-+.\deE]*|[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL|None)\s*)`;

const TYPES = [
  ['null', NULL],
  ['boolean', TRUE | FALSE],
  ['number', NUMBER],
  ['array', ARRAY],
  ['object', OBJECT],
] as const;

/** The node of an outermost object that has no braces. */
export function membersNode(values: Values, formula: Formula, schema: JsonSchema, syntax: MemberSyntax): Node {
  const { solver, workspace } = values;
  const layout = layoutOf(values, syntax);
  const restrictions = restrictionsOf(values, schema, syntax);
  const options = solver.alternatives(workspace.formulas.project(formula, OBJECT)).map((facts) => {
    const shape = new Shape(solver, facts, restrictions);
    return shape.canFinish(facts, START) ? new ObjectNodes(values, shape, layout).start(facts) : NOTHING;
  });
  return choice(options);
}

function layoutOf(values: Values, syntax: MemberSyntax): Layout {
  const { notation, solver, workspace } = values;
  const { terminals, terms, formulas } = workspace;
  const { rawStrings, literals = notation.literals } = syntax;
  const [between, after] = [notation.fixed(syntax.between), notation.fixed(syntax.after)];
  const beforeString = notation.fixed(rawStrings?.between ?? syntax.between);
  const { betweenByType } = syntax;
  const kinds: [number, Node][] = betweenByType
    ? TYPES.map(([name, types]) => [types, notation.fixed(betweenByType[name] ?? syntax.between)])
    : [[EVERY_TYPE & ~STRING, between]];
  return {
    first: EMPTY,
    separator: notation.fixed(syntax.separator),
    close: EMPTY,
    lead: notation.fixed(syntax.before),
    key: (key) => terminals.literal(key),
    keys: (keys, taken) => terminals.regular(terms.without(keys, terms.or(taken.map((key) => terms.literal(key))))),
    readKey: (text) => text,
    value(formula) {
      if (!rawStrings) return sequence(between, values.spell(formula, literals), after);
      const others = kinds.map(([types, lead]) =>
        sequence(lead, values.spell(formulas.and([formula, formulas.type(types)]), literals)),
      );
      const verbatim = terminals.regular(solver.strings(formula));
      const { wrapper } = rawStrings;
      const wrapped = wrapper && sequence(notation.fixed(wrapper.opener), verbatim, notation.fixed(wrapper.closer));
      return sequence(
        choice([sequence(beforeString, wrapped ? choice([verbatim, wrapped]) : verbatim), ...others]),
        after,
      );
    },
  };
}

/** Verbatim strings have no quotes, so the values that a reader could take for others are left out. */
function restrictionsOf({ workspace, notation }: Values, schema: JsonSchema, syntax: MemberSyntax): Restrictions {
  const { formulas, patterns, terms } = workspace;
  const { rawStrings, literals = notation.literals } = syntax;
  const keys = patterns.whole(syntax.keyPattern);
  if (!rawStrings) return { keys, named: [], value: () => formulas.always };
  const verbatim = notation.endedBy(rawStrings.excludes);
  const stringsBut = (excluded: Term) => formulas.strings(terms.without(verbatim, excluded));
  if (rawStrings.between !== undefined) return { keys, named: [], value: () => stringsBut(terms.nothing) };

  // The node outlives the request, whose schema its owner may change.
  const outline = outlineOf(structuredClone(schema));
  const nulls = terms.or(literals.null.map((word) => terms.literal(word)));
  const value = (key: string | undefined) => {
    // No key is empty, so the empty one stands for those that the schema does not name.
    const { types } = outline.property(key ?? '');
    if (!types) return stringsBut(patterns.whole(LOOKS_LIKE_JSON));
    if (!types.has('string')) return formulas.type(EVERY_TYPE & ~STRING);
    if (!types.has('null')) return formulas.and([formulas.type(STRING), stringsBut(terms.nothing)]);
    return formulas.and([formulas.type(STRING | NULL), stringsBut(nulls)]);
  };
  return { keys, named: outline.keys, value };
}
