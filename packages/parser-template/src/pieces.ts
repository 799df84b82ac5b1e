const MARKER = String.raw`<[^<>\s=]{1,60}>|\[\/?[A-Z_]+\]`;
const PIECE = new RegExp(String.raw`${MARKER}|\s|\w+|.`, 'gsu');
const ONE_MARKER = new RegExp(`^(?:${MARKER})$`);

/** A text as markers, words and single characters, so that two texts are never found to part inside one. */
export function piecesOf(text: string): string[] {
  return text.match(PIECE) ?? [];
}

export function isMarker(piece: string | undefined): piece is string {
  return piece !== undefined && ONE_MARKER.test(piece);
}

export function markersIn(text: string): string[] {
  return piecesOf(text).filter(isMarker);
}

export function sharedStart(a: string, b: string): string {
  return shared(piecesOf(a), piecesOf(b)).join('');
}

export function sharedEnd(a: string, b: string): string {
  return shared(piecesOf(a).reverse(), piecesOf(b).reverse()).reverse().join('');
}

function shared(a: string[], b: string[]): string[] {
  const parting = a.findIndex((piece, index) => piece !== b[index]);
  return parting < 0 ? a : a.slice(0, parting);
}

/** The text less `length` characters at its end. */
export function dropEnd(text: string, length: number): string {
  return text.slice(0, text.length - length);
}

/** The texts before, between and after these, or nothing unless all stand in the text in this order. */
export function around(text: string, ...parts: string[]): string[] | undefined {
  const gaps: string[] = [];
  let rest = text;
  for (const part of parts) {
    const at = rest.indexOf(part);
    if (at < 0) return undefined;
    gaps.push(rest.slice(0, at));
    rest = rest.slice(at + part.length);
  }
  return [...gaps, rest];
}
