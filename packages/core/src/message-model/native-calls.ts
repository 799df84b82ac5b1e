import { MAX_NESTING } from '../chat/check-request.ts';
import type { BackendPart } from '../contracts/message-backend.ts';
import type { Json, ToolCall } from '../contracts/messages.ts';
import type { ParseEvent } from '../contracts/parser.ts';
import { canonicalJson, isObject, nestsDeeperThan } from '../json.ts';

/** A call that the service read itself. */
export interface NativeCall {
  name: string;
  arguments: string;
  memo?: Json | undefined;
}

/** Adds a piece to its call. Services interleave the pieces of several calls, so none is whole before the end. */
export function addPiece(calls: Map<string, NativeCall>, piece: Extract<BackendPart, { type: 'call' }>): void {
  const call = calls.get(piece.key);
  calls.set(piece.key, {
    name: call?.name || (piece.name ?? ''),
    arguments: (call?.arguments ?? '') + piece.arguments,
    memo: piece.memo ?? call?.memo,
  });
}

/** A call as a parser would report it. `mayBeCut` is for the last call of a reply that reached its limit. */
export function readCall(call: NativeCall, mayBeCut: boolean): ParseEvent {
  const text = objectText(call.arguments.trim() || (mayBeCut ? '' : '{}'));
  if (call.name && text !== undefined) return { type: 'call', name: call.name, arguments: text };
  return { type: 'invalid-call', problem: mayBeCut ? 'truncated_call' : 'malformed_call', text: rawText(call) };
}

export const rawText = (call: NativeCall) => `${call.name}(${call.arguments})`;

/** Equal for two spellings of one call. */
export function callKey(call: Omit<ToolCall, 'id'>): string {
  const value = jsonIn(call.arguments);
  return `${call.name} ${nestsDeeperThan(value, MAX_NESTING) ? call.arguments : canonicalJson(value)}`;
}

/** An object that was serialised twice is decoded once. */
function objectText(text: string): string | undefined {
  const value = jsonIn(text);
  if (typeof value === 'string') return isObject(jsonIn(value)) ? value : undefined;
  return value === null ? '{}' : isObject(value) ? text : undefined;
}

/** The value of a JSON text, or `undefined` if it is not one. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
