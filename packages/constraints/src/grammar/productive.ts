import type { Budget } from '../limits.ts';
import type { Node, Rule } from './nodes.ts';

/** A rule that matches no text because each of its alternatives recurs for ever, if there is one. */
export function findEndless(budget: Budget, rules: readonly Rule[]): Rule | undefined {
  const doubtful = new Set<Node>(rules);
  const ends = (start: Node): boolean => {
    let node = start;
    for (; node.kind === 'sequence'; node = node.tail) if (!ends(node.head)) return false;
    budget.spend(1);
    if (node.kind === 'choice') return node.options.some(ends);
    return node.kind === 'repeat' ? node.min === 0 || ends(node.item) : !doubtful.has(node);
  };
  // Sweeping back and forth settles a chain of rules at once, whichever way it runs.
  for (let left = rules; ; ) {
    const unsettled = left.filter((rule) => !(ends(rule.body) && doubtful.delete(rule)));
    if (unsettled.length === left.length) return unsettled[0];
    left = unsettled.reverse();
  }
}
