import { END, isWordByte } from './corpus.ts';

// A vote's log weight is its source's base, plus `perLength` times the log of its match's length, plus its cues. The
// numbers are a maximum-likelihood fit to tool calls in three syntaxes, edited copies and prose. They affect only speed.
// `bench/fit-drafter.ts` fits them to other replies.

/** Where a vote comes from. */
export const SOURCES = {
  /** The standing vote that the next byte is none of the guesses. */
  nothing: { base: 0, perLength: 0 },
  hint: { base: -3.3, perLength: 2.5 },
  reply: { base: -1.5, perLength: 1.2 },
  lastTurn: { base: -2.5, perLength: 1.9 },
  history: { base: -2.9, perLength: 1.3 },
  /** The place after a skeleton's value, while the reply writes a string of its own. */
  quotedGap: { base: 0.1, perLength: 0 },
  /** The same for any other value. */
  bareGap: { base: -0.8, perLength: 0 },
};

/** What makes a vote more or less likely to be right. */
export const CUES = {
  // Where the copy stands.
  placeholder: -2.7,
  flag: -1.2,
  anotherCall: -13.1,
  end: -5.7,
  // What it does to the word that the reply ends with.
  restOfWord: 1.1,
  restOfOtherWord: -2.3,
  pastWord: -0.3,
  // The model has just ended a token, so the word is more likely to be whole.
  splitsWord: -1.3,
  followsToken: 1.4,
  // How it would carry on a value that is taken from the prompt.
  valueRest: 1.4,
  valueJoined: 0.3,
  valueName: 2.1,
  valueRunsOn: -1.5,
  // What a value would end with.
  afterZero: -6.5,
  afterPunctuation: -2.6,
  // Where something new would start.
  inWord: -1.1,
  inValue: -0.5,
};

export type Source = keyof typeof SOURCES;
export type Cue = keyof typeof CUES;

/** One guess at the next byte. A vote for {@link END} says that no guess is right. */
export interface Vote {
  byte: number;
  source: Source;
  /** How many bytes before it agree with the end of the reply. */
  length: number;
  cues: Cue[];
}

/** How a value that is copied from the prompt would run on, given the next two bytes there. */
export function valueCue(byte: number, after = END): Cue {
  if (isWordByte(byte)) return 'valueRest';
  if (byte !== 0x20) return isWordByte(after) ? 'valueJoined' : 'valueRunsOn';
  return after >= 0x41 && after <= 0x5a ? 'valueName' : 'valueRunsOn';
}

/**
 * The likeliest byte with its chance, or nothing where a text is known to end or a value to begin. Of one source's
 * votes for a byte only the strongest counts, since a phrase that is often repeated is no surer for it.
 */
export function tally(votes: readonly Vote[]): { byte: number; chance: number } | undefined {
  const ballots = new Map<number, Map<Source, number>>();
  for (const vote of votes) {
    const ballot = ballots.get(vote.byte) ?? new Map<Source, number>();
    ballots.set(vote.byte, ballot.set(vote.source, Math.max(ballot.get(vote.source) ?? 0, weightOf(vote))));
  }
  let [byte, most, total] = [END, 0, 0];
  for (const [candidate, ballot] of ballots) {
    let weight = 0;
    for (const [source, strongest] of ballot) {
      total += strongest;
      if (source !== 'nothing') weight += strongest;
    }
    if (weight > most) [byte, most] = [candidate, weight];
  }
  return byte === END ? undefined : { byte, chance: most / total };
}

export function weightOf({ source, length, cues }: Vote): number {
  const { base, perLength } = SOURCES[source];
  return Math.exp(cues.reduce((sum, cue) => sum + CUES[cue], base + perLength * Math.log(length)));
}
