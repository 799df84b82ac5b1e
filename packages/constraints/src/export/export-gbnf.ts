import type { GbnfOptions, Grammar, Warning } from '@tenon/core';
import { RAW, type Spelling } from '../automata/speller.ts';
import { GrammarBuilder } from '../grammar/build.ts';
import { EMPTY, force, type Node, type Source } from '../grammar/nodes.ts';
import { memo } from '../memo.ts';
import type { ValueCompiler } from '../values/compile-value.ts';
import type { Workspace } from '../workspace.ts';
import { omissionsOfGbnf } from './omissions.ts';
import { proseOf } from './prose.ts';
import { either, literalOf, Rules } from './syntax.ts';
import { TermWriter } from './term-writer.ts';

/** Writes the nodes that the matcher would follow as GBNF, so that both come from one reading of the grammar. */
export function exportGbnf(
  workspace: Workspace,
  values: ValueCompiler,
  grammar: Grammar,
  { marker }: GbnfOptions,
): { source: string; warnings: readonly Warning[] } {
  const { terms, budget } = workspace;
  const omit = omissionsOfGbnf(workspace);
  const { root, warnings } = new GrammarBuilder(workspace, (value) => values.compileFinite(value, omit)).build(grammar);
  const rules = new Rules();
  const writers = new Map<Spelling, TermWriter>();
  const writerOf = (spelling: Spelling) => memo(writers, spelling, () => new TermWriter(terms, rules, spelling));
  const names = new Map<Node, string>();

  function terminal(source: Source): string {
    if (source.kind === 'regular') return rules.name(writerOf(source.spelling).terminal(source.term));
    if (source.kind === 'text') return writerOf(RAW).terminal(proseOf(terms, source));
    return (source.kind === 'marker' && marker?.(source.text)) || literalOf(source.text);
  }

  function write(node: Node): string {
    budget.spend(1);
    switch (node.kind) {
      case 'terminal':
        return terminal(node.source);
      case 'sequence': {
        const parts: string[] = [];
        let rest: Node = node;
        for (; rest.kind === 'sequence'; rest = rest.tail) parts.push(write(rest.head));
        return [...parts, write(rest)].join(' ');
      }
      case 'choice':
        return either(node.options.map(write));
      case 'repeat':
        return rules.repeat(write(node.item), node.min, node.max);
      case 'rule':
      case 'lazy':
        return memo(names, node, () => rules.reserve());
      default:
        return '""';
    }
  }

  function bodyOf(node: Node): Node {
    if (node.kind === 'rule') return node.body.kind === 'lazy' ? force(node.body) : node.body;
    return node.kind === 'lazy' ? force(node) : EMPTY;
  }

  rules.define('root', write(root));
  for (const [node, name] of names) rules.define(name, write(bodyOf(node)));
  const source = rules.toString();
  budget.check('size', source.length, 'The grammar, as GBNF,');
  return { source, warnings };
}
