import { outlineOf, type ParseEvent, type ToolDefinition } from '@tenon/core';
import { createReader, readObject } from '@tenon/parser-kit';
import { itemsOf, membersOf, stringOf, toJson, type Value } from './values.ts';

/** The events of the calls that a region's value holds, or `undefined` unless it is one call or a list of calls. */
export function eventsOfCalls(value: Value | undefined, tools: readonly ToolDefinition[]): ParseEvent[] | undefined {
  const calls = (itemsOf(value) ?? [value]).map((item) => eventsOfCall(item, tools));
  return calls.length > 0 && calls.every((events) => events !== undefined) ? calls.flat() : undefined;
}

function eventsOfCall(value: Value | undefined, tools: readonly ToolDefinition[]): ParseEvent[] | undefined {
  const outer = membersOf(value);
  const call = membersOf(outer?.get('function')) ?? outer;
  const name = stringOf(call?.get('name'));
  if (!name) return undefined;
  const offered = tools.filter((tool) => tool.name === name);
  const given = call?.get('arguments') ?? call?.get('parameters') ?? 'null';
  const json = (stringOf(given) ?? toJson(given, outlineOf(offered[0]?.parameters))).trim();

  // The kit's reader types the arguments by their schema, as it does for every other family.
  const reader = createReader(offered, function* (scan, reply) {
    const draft = reply.draft();
    if ((yield* readObject(scan, draft, draft.start(name))) && (yield* scan.stopped())) draft.accept();
  });
  const events = [...reader.push(json === '' || json === 'null' ? '{}' : json), ...reader.end('stop')];
  return events.at(-1)?.type === 'call' ? events : undefined;
}
