import { type CallRules, type Grammar, TenonError } from '@tenon/core';
import {
  anyTool,
  type CallFormat,
  choice,
  createReader,
  fixed,
  inexpressible,
  optional,
  patternOf,
  sequence,
  writeArguments,
} from '@tenon/parser-kit';
import { CALL, CHANNEL, CONSTRAIN, END, MESSAGE, RETURN, START } from './header.ts';
import { readReply } from './reader.ts';

const MARKERS = [START, CHANNEL, CONSTRAIN, MESSAGE, END, CALL, RETURN];

/** Harmony. `<|call|>` stops generation, so a reply holds one call at most. */
export function harmonyFormat(): CallFormat {
  return {
    createReader: ({ tools }) => createReader(tools, readReply),
    grammar,
    writeCalls([call, second]) {
      if (second) throw new TenonError('unsupported', 'Harmony has no form for several calls in one reply.');
      return call ? callHeader(call.name) + writeArguments(call.arguments, { whitespace: 'none' }) : '';
    },
  };
}

function recipient(name: string): string {
  if (!/^[^\s<{]+$/.test(name)) throw inexpressible('tool name', name);
  return ` to=functions.${name}`;
}

function callHeader(name: string): string {
  return `${CHANNEL}commentary${recipient(name)} ${CONSTRAIN}json${MESSAGE}`;
}

function grammar({ tools, required, answer }: CallRules): Grammar {
  const spell = (text: string) => fixed(text, MARKERS);
  const body = (next?: Grammar): Grammar => ({ type: 'text', triggers: [patternOf(...MARKERS)], next });
  const aside = (channel: string) =>
    optional(spell(CHANNEL + channel + MESSAGE), body(spell(END)), spell(`${START}assistant`));
  // The model names the recipient after the channel, and the chat template before it.
  const header = (name: string) =>
    choice(spell(callHeader(name)), spell(`${recipient(name)}${CHANNEL}commentary json${MESSAGE}`));
  const final = sequence(
    spell(`${CHANNEL}final`),
    optional(spell(` ${CONSTRAIN}json`)),
    spell(MESSAGE),
    answer ?? body(),
  );
  return sequence(
    aside('analysis'),
    required || answer ? undefined : aside('commentary'),
    choice(tools.length > 0 ? anyTool(tools, header) : undefined, required ? undefined : final),
  );
}
