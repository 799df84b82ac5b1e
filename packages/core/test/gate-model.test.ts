// Plays random histories of rules, hooks, answers, pauses, crashes and restarts against a plain model of what was allowed.
import { setImmediate } from 'node:timers/promises';
import { CHAT_OPERATOR, createRuntime, memorySessions, readSession, subAgent, TOOL_HOOKS, tool } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { scriptedModel } from '@tenon/testing';
import fc from 'fast-check';
import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { callText, memoryStore, providing } from './support.ts';

const LIMIT = 800;
const KINDS = ['pay', 'left', 'right'];
const kindOf = ({ origin }) => origin?.server ?? 'pay';
const factOf = (kind, args) => JSON.stringify([kind, args.tag, args.amount, args.nonce]);

/** What people and rules have allowed, by the `tag` that each call of the script carries. */
class Ledger {
  allowed = new Set();
  allowedTools = new Set();
  seenByHook = new Set();
  denied = new Set();
  replaced = new Set();
  ran = new Set();
  faults = [];

  constructor(counts) {
    this.count = (name) => counts.set(name, (counts.get(name) ?? 0) + 1);
  }

  decided(request, decision) {
    const [kind, args] = [kindOf(request), request.arguments];
    this.count(decision.type);
    if (decision.type === 'deny') this.denied.add(args.tag);
    if (decision.type === 'approve') this.allowed.add(factOf(kind, args));
    if (decision.scope === 'run') this.allowedTools.add(kind);
    if (decision.type !== 'edit') return;
    this.replaced.add(args.tag);
    // What runs is as typed or as shown. Any other amount that the schema makes of it has to be approved first.
    const isAsShown = kind === 'pay' && decision.arguments.amount * 100 === args.amount;
    this.allowed.add(factOf(kind, isAsShown ? args : decision.arguments));
  }

  run(kind, args) {
    const fact = factOf(kind, args);
    const faults = {
      twice: this.ran.has(args.tag),
      'after a denial': this.denied.has(args.tag),
      'without its edit': this.replaced.has(args.tag) && !args.isEdited,
      'with what nobody allowed': !this.allowed.has(fact) && !this.allowedTools.has(kind),
      'with what the hook did not see': !this.seenByHook.has(fact),
      'against a rule': args.amount > LIMIT,
      'in another tool': args.kind !== kind,
    };
    for (const [fault, holds] of Object.entries(faults)) if (holds) this.faults.push(`${fact} ran ${fault}`);
    this.ran.add(args.tag);
    this.count(args.isEdited ? 'ran edited' : 'ran');
  }
}

async function play(replies, dice, counts, { depth, inSession }) {
  const roll = (sides) => dice.next().value % sides;
  const pick = (items) => items[roll(items.length)];
  const ledger = new Ledger(counts);
  const store = memoryStore();
  const kept = { name: 'a', store: memorySessions() };
  const states = [];
  let nonces = 0;

  function answerTo(request, types) {
    const type = pick(types);
    const changes = { isEdited: true, ...(roll(2) && { amount: 1 + roll(9) }) };
    if (type === 'edit') return { type, arguments: { ...request.arguments, ...changes } };
    return type === 'approve' && roll(8) === 0 ? { type, scope: 'run' } : { type };
  }

  /** One process: its labels and rules are its own, and it may die in the middle of a call. */
  async function inProcess(start) {
    const crash = new AbortController();
    const labels = roll(2) ? { pay: 'pay', left: 'one', right: 'two' } : { pay: 'pay', left: 'two', right: 'one' };
    const execute = (kind) => async (args) => {
      ledger.run(kind, args);
      if ((inSession || states.length > 0) && roll(8) === 0) {
        ledger.count('crash');
        crash.abort();
        await new Promise(() => {});
      }
      await setImmediate();
    };
    const parameters = z.looseObject({
      amount: z
        .number()
        .prefault(9)
        .transform((whole) => whole * 100),
      nonce: z.number().default(() => nonces++),
    });
    const tools = KINDS.map((kind) => ({
      ...tool({
        name: labels[kind],
        needsApproval: true,
        execute: execute(kind),
        ...(kind === 'pay' && { parameters }),
      }),
      ...(kind !== 'pay' && { origin: { server: kind, name: 'write' } }),
    }));
    const allows = (args, request) => args.tag % 3 === 0 && ledger.allowed.add(factOf(kindOf(request), args));
    const rules = [
      { action: 'deny', when: ({ amount }) => amount > LIMIT },
      ...(roll(2) ? [{ action: 'allow', tool: pick(['*', 'pay', 'left__*', 'write']), when: allows }] : []),
    ];
    const hooks = {
      beforeExecute(request) {
        if (roll(10) === 0) throw new Error('Not now.');
        ledger.seenByHook.add(factOf(kindOf(request), request.arguments));
        request.arguments.amount = -1;
      },
    };
    function write({ prompt }) {
      const step = prompt.split('<|im_start|>assistant').length - 2;
      const level = Number(/Level (\d)/.exec(prompt)[1]);
      if (level < depth) return step === 0 ? callText('helper', { task: `Level ${level + 1}` }) : 'Done.';
      return (replies[step] ?? []).map((args) => callText(labels[args.kind], args)).join('') || 'Done.';
    }
    tools.push(subAgent({ name: 'helper', description: 'Helps.', tools: ['*'] }));
    const oneId = () =>
      map((event) => (event.type === 'call' ? { ...event, call: { ...event.call, id: 'same' } } : event));
    const plugins = [scriptedModel(write), hermes(), providing(TOOL_HOOKS, hooks), providing(CHAT_OPERATOR, oneId)];
    const runtime = await createRuntime({ plugins, tools, rules });

    const answer = (request) => {
      const decision = answerTo(request, ['approve', 'approve', 'deny', 'edit', 'pause', 'pause', 'pause']);
      ledger.decided(request, decision);
      return decision;
    };
    const approve = pick([answer, 'queue', () => ({ type: 'pause' })]);
    const run = start(runtime, { approve, signal: crash.signal });
    const approvedIds = [];
    const answerQueue = async ({ type }) => {
      if (type !== 'approval-request' || approve !== 'queue') return;
      await setImmediate();
      // A second click on an old question.
      if (approvedIds.length > 0) runtime.approvals.answer(pick(approvedIds), { type: 'approve' });
      const request = pick(runtime.approvals.list());
      if (!request) return;
      const decision = answer(request);
      runtime.approvals.answer(request.id, decision);
      if (decision.type !== 'pause') approvedIds.push(request.id);
    };
    try {
      const [result] = await Promise.all([run.result(), run.forEach(answerQueue)]);
      if (result.status === 'paused') states.push(JSON.stringify(result));
    } catch (error) {
      // A session refuses answers to questions that it has left behind.
      const isStale = inSession && /is not paused|No call with the id|in use/.test(error.message);
      if (isStale) ledger.count('stale');
      else if (!crash.signal.aborted) throw error;
    } finally {
      await runtime.dispose();
    }
  }

  /** Any state that was ever saved may be resumed, with decisions on some of its calls or approval of all. */
  function resume(saved, isBlanket, current) {
    const { state, waiting } = JSON.parse(saved);
    const isHeard = !inSession || JSON.stringify(waiting) === JSON.stringify(current);
    const decisions = {};
    for (const request of waiting.filter(() => isBlanket || roll(2))) {
      decisions[request.id] = isBlanket ? { type: 'approve' } : answerTo(request, ['approve', 'deny', 'edit']);
      if (isHeard) ledger.decided(request, decisions[request.id]);
      else if (current.some(({ id }) => id === request.id)) delete decisions[request.id];
    }
    ledger.count('resume');
    return inProcess((runtime, options) =>
      inSession
        ? runtime.session(kept).resume(decisions, options)
        : runtime.resume(state, decisions, { ...options, store }),
    );
  }

  await inProcess((runtime, options) => (inSession ? runtime.session(kept) : runtime).run('Level 0', options));
  for (let round = 0; round < 4 && states.length > 0; round++) {
    const saved = inSession && roll(3) ? states.at(-1) : pick(states);
    // By then a cancelled run has let go.
    await setImmediate();
    const { waiting } = await readSession(kept.store, kept.name);
    if (roll(6) === 0) await Promise.all([resume(saved, true, waiting), resume(saved, true, waiting)]);
    else await resume(saved, roll(3) === 0, waiting);
  }
  return ledger.faults;
}

test.each([
  { depth: 0, inSession: false, numRuns: 40 },
  { depth: 2, inSession: false, numRuns: 20 },
  { depth: 1, inSession: true, numRuns: 25 },
])(
  'no call runs unapproved, twice, or with other arguments than were shown: %j',
  async (setting) => {
    const call = fc.record(
      { kind: fc.constantFrom(...KINDS), amount: fc.integer({ min: 1, max: 9 }) },
      { requiredKeys: ['kind'] },
    );
    const script = fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    const counts = new Map();
    const holds = fc.asyncProperty(script, fc.infiniteStream(fc.noBias(fc.nat())), async (replies, dice) => {
      const tagged = replies.map((calls, step) => calls.map((args, index) => ({ ...args, tag: step * 10 + index })));
      expect(await play(tagged, dice, counts, setting)).toEqual([]);
    });
    await fc.assert(holds, { seed: 1, numRuns: setting.numRuns, endOnFailure: true });
    const kinds = ['approve', 'deny', 'edit', 'pause', 'resume', 'crash', 'ran', 'ran edited'];
    expect(kinds.filter((kind) => !(counts.get(kind) >= 3))).toEqual([]);
  },
  120_000,
);
