import type { Value } from '../python/values.ts';

/** The arguments of a call, a filter or a test. `*items` is named `*`, and `**entries` is named `**`. */
export type ArgumentList = { name: string | undefined; value: Expression }[];

/** A filter or a test, without its subject. */
export interface Applied {
  name: string;
  arguments: ArgumentList;
}

/** A call of a macro, a method or a global function. */
export interface CallExpression {
  type: 'call';
  callee: Expression;
  arguments: ArgumentList;
}

/** What stands between `{{` and `}}`. */
export type Expression = ExpressionKind & {
  /** Text from `safe` or `escape`. In Python, `+` escapes any other text that is added to it, even with no HTML in sight. */
  markup?: true | undefined;
};

type ExpressionKind =
  | { type: 'constant'; value: Value }
  | { type: 'name'; name: string }
  | { type: 'list' | 'tuple'; items: Expression[] }
  | { type: 'dict'; entries: [Expression, Expression][] }
  | { type: 'attribute'; subject: Expression; name: string }
  | { type: 'item'; subject: Expression; key: Expression }
  | { type: 'slice'; subject: Expression; bounds: (Expression | undefined)[] }
  | CallExpression
  | ({ type: 'filter' | 'test'; subject: Expression } & Applied)
  | { type: 'unary'; operator: string; operand: Expression }
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'compare'; first: Expression; rest: { operator: string; operand: Expression }[] }
  | { type: 'conditional'; test: Expression; yes: Expression; no: Expression | undefined };

/** What is assigned to: a variable, a namespace's attribute, or several of them. */
export type Target = { name: string; attribute?: string } | Target[];

/** A macro, or the body of a `call` block. */
export interface Macro {
  parameters: { name: string; fallback: Expression | undefined }[];
  body: Statement[];
}

/** A `for` block. */
export interface ForStatement {
  type: 'for';
  target: Target;
  items: Expression;
  test: Expression | undefined;
  body: Statement[];
  otherwise: Statement[];
}

/** A piece of a template, with the line that it starts on. */
export type Statement = StatementKind & { line: number };

/** A statement, less its line. */
export type StatementKind =
  | { type: 'print'; value: Expression }
  | { type: 'if'; branches: { test: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | ForStatement
  | { type: 'set'; target: Target; value: Expression }
  /** The body's output, filtered, and then assigned or printed. */
  | { type: 'capture'; target: Target | undefined; filters: Applied[]; body: Statement[] }
  | { type: 'with'; assignments: [Target, Expression][]; body: Statement[] }
  | ({ type: 'macro'; name: string } & Macro)
  | ({ type: 'call'; call: CallExpression } & Macro)
  | { type: 'break' | 'continue' };
