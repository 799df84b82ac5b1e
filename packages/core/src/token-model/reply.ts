import { concatMap, from, identity, type Observable, of } from 'rxjs';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { GenerateRequest } from '../contracts/engine.ts';
import { abortable } from '../event-stream.ts';
import type { TokenModel } from './dialect.ts';
import { callLimit } from './operators/call-limit.ts';
import { engineEvents } from './operators/engine-events.ts';
import type { TokenEvent } from './operators/events.ts';
import { pluginOperators } from './operators/plugin-operators.ts';
import { readers } from './operators/readers.ts';
import { reasoningBudget } from './operators/reasoning-budget.ts';
import { usage } from './operators/usage.ts';
import { type Prepared, prepare } from './prepare.ts';

/** One reply of the token model, from the request to its events. */
export function reply(request: ChatRequest, model: TokenModel): Observable<ChatEvent> {
  const { engine, tokenizer } = model;
  const chunks: Chunks = (part) => {
    const operators = model.operators.map((make) => make({ model: model.id, request, tokenizer }));
    return engineEvents(engine, part).pipe(pluginOperators(operators, tokenizer));
  };
  return abortable([request.signal], (signal) =>
    from(prepare(request, model, signal)).pipe(
      concatMap((prepared) =>
        chunks(prepared.generate).pipe(
          budgetOf(request, prepared, model, chunks),
          readers(prepared.reading, request.inspect),
          callLimit(prepared.constraint.maxCalls, prepared.generate.grammar !== undefined),
          usage(prepared.opening),
        ),
      ),
    ),
  );
}

type Chunks = (part: GenerateRequest) => Observable<TokenEvent>;

function budgetOf(
  request: ChatRequest,
  { generate, constraint, reading }: Prepared,
  model: TokenModel,
  chunks: Chunks,
) {
  if (request.reasoningBudget === undefined) return identity;
  const closer = model.reasoningParser?.closer ?? '';
  return reasoningBudget({
    tokens: request.reasoningBudget,
    closer: { text: closer, ids: model.tokenizer.encode(closer) },
    reading,
    goOn(ids) {
      const maxTokens = generate.maxTokens - ids.length;
      if (maxTokens < 1) return of({ type: 'finish', cause: 'length' });
      return chunks({ ...generate, promptIds: generate.promptIds.concat(ids), maxTokens, grammar: constraint.grammar });
    },
  });
}
