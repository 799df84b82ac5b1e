// Markdown becomes elements from its tokens, so no text is ever parsed as HTML, and no element holds an address.
import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type ComponentChildren, h } from 'preact';

/** Longer text is shown plain, since the lexer's time can grow faster than its input. */
const MOST_CHARACTERS = 30_000;
const MOST_MARKS = 3000;
/** Every row of a table is padded to the width of its header. */
const MOST_CELLS = 20_000;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: '\u00a0' };
const TAGS = { paragraph: 'p', blockquote: 'blockquote', strong: 'strong', em: 'em', del: 'del' } as const;

export function Markdown({ text }: { text: string }) {
  return <div class="markdown">{elementsOf(text) ?? <p class="plain">{text}</p>}</div>;
}

function elementsOf(text: string): ComponentChildren {
  if (text.length > MOST_CHARACTERS || text.split(/[*_[>~]/).length > MOST_MARKS) return undefined;
  const lines = text.split('\n');
  if (lines.length * Math.max(...lines.map((line) => line.split('|').length)) > MOST_CELLS) return undefined;
  try {
    return all(lexer(text));
  } catch {
    // It nests too deeply.
    return undefined;
  }
}

function all(tokens: Token[] = []): ComponentChildren {
  return tokens.map((token) => one(token as MarkedToken));
}

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'paragraph':
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(TAGS[token.type], null, all(token.tokens));
    case 'heading':
      return h(`h${Math.min(token.depth + 2, 6)}`, null, all(token.tokens));
    case 'list': {
      const items = token.items.map((item) => h('li', null, all(item.tokens)));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return tableOf(token);
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
    case 'image':
      return (
        <>
          {token.type === 'image' ? `Image: ${token.text} ` : token.text !== token.href && [all(token.tokens), ' ']}
          <code class="address">{token.href}</code>
        </>
      );
    case 'text':
      return token.tokens
        ? all(token.tokens)
        : token.text.replace(/&(#?\w+);/g, (raw, name) =>
            Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? raw) : raw,
          );
    case 'escape':
      return token.text;
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'space':
      return null;
    default:
      return token.raw;
  }
}

function tableOf({ header, rows }: Tokens.Table): ComponentChildren {
  const row = (cells: Tokens.TableCell[], tag: 'th' | 'td') =>
    h(
      'tr',
      null,
      cells.map((cell) => h(tag, null, all(cell.tokens))),
    );
  return (
    <table>
      <thead>{row(header, 'th')}</thead>
      <tbody>{rows.map((cells) => row(cells, 'td'))}</tbody>
    </table>
  );
}
