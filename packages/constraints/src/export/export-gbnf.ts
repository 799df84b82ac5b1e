export function exportGbnf(..._: unknown[]): never {
  throw new Error('toGbnf is being written');
}
