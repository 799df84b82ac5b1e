import type { Message } from '../contracts/messages.ts';
import type { RankedTool } from '../contracts/ranking.ts';

/** Ranks the tools at hand for each query. */
export type Rank = (queries: string[]) => Promise<RankedTool[][]>;

/**
 * Each tool costs time and distracts a small model, so one with less than this share of the best score is left out.
 * `npm run bench:agent -- --rows ranking` shows what a change does to the tools that are found and listed.
 */
const NEAR_BEST = 0.45;
/** The same for the best tool of one clause, which has fewer words to score with. */
const CLAUSE_NEAR_BEST = 0.1;
/** Of a longer text, the start and the end are read: a request stands before or after what is pasted with it. */
const MAX_QUERY_LENGTH = 2000;
const MAX_CLAUSES = 12;
/** How many earlier requests a follow-up may refer to. */
const LOOK_BACK = 4;
const CLAUSE_BREAK = /[.?!;:]\s+|[\n。？！；]|,?\s+(?:and then|then|and also|after that)\s|,\s+and\s/i;

/**
 * The names of the tools that fit a conversation's last request: the best for all of it, the best for each of its
 * clauses, since a task of several steps needs several tools, and the best for what a follow-up may refer to.
 */
export async function fittingTools(messages: readonly Message[], rank: Rank, count: number): Promise<string[]> {
  const requests = messages.filter(({ role }) => role === 'user').slice(-LOOK_BACK - 1);
  const last = requests.pop() ?? messages.at(-1);
  if (!last) return [];
  const request = queryOf(last.content);
  const clauses = request.split(CLAUSE_BREAK).filter((clause) => clause.trim());
  const parts = clauses.length > 1 ? ends(clauses, MAX_CLAUSES) : [];
  // "Yes, do that" refers to what the model proposed.
  const proposal = messages.findLast(({ role }) => role === 'assistant')?.content ?? '';
  const earlier = [proposal, ...requests.reverse().map(({ content }) => content)].map(queryOf);

  const [whole = [], ...others] = await rank([request, ...parts, ...earlier]);
  const [proposed = [], ...asked] = others.slice(parts.length);
  const floor = (whole[0]?.score ?? 0) * CLAUSE_NEAR_BEST;
  const few = Math.ceil(count / 2);
  return [
    ...best(whole, count),
    ...others.slice(0, parts.length).flatMap((ranked) => best(ranked, 1, floor)),
    ...best(asked.find((ranked) => ranked.length > 0) ?? [], few),
    ...best(proposed, few),
  ];
}

/** The first names of a ranking, as far as they are near the best. */
export function best(ranked: readonly RankedTool[], count: number, floor = (ranked[0]?.score ?? 0) * NEAR_BEST) {
  return ranked.slice(0, count).flatMap(({ name, score }) => (score >= floor ? name : []));
}

/** A text as a ranker is given it. */
export function queryOf(text: string): string {
  const half = MAX_QUERY_LENGTH / 2;
  return text.length > MAX_QUERY_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}

const ends = <T>(items: T[], count: number) => items.toSpliced(count / 2, Math.max(0, items.length - count));
