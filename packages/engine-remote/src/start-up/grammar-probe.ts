import { type ConstraintCompiler, type Grammar, TenonError } from '@tenon/core';
import { type Remote, RemoteEngine } from '../engine.ts';
import type { BarredMarkers } from '../grammars.ts';
import { TOKENIZER_REMEDY } from './tokenizer-probe.ts';

const PROMPT = 'Once upon a time';
/** No model goes on from the prompt like this unless it is made to. */
const FORCED_TEXT = 'Qz7 tenon';
/** The most that the servers take. It makes the model choose a marker's token wherever the grammar allows it. */
const BIAS = 100;

/**
 * Makes the server write a fixed text and then each marker. Throws if it does not keep to the grammar. Returns the
 * markers that it could only spell out in ordinary tokens, which a model would not take for the marker, and the server
 * as it has turned out to be.
 */
export async function probeGrammars(
  remote: Remote,
  compiler: ConstraintCompiler,
  markers: ReadonlyMap<string, number>,
  stopIds: readonly number[],
): Promise<{ remote: Remote; barred: BarredMarkers }> {
  const { host, settings, connection, tokenizer } = remote;
  const remedy = `${settings.dialect.grammarRemedy} Or leave out the constraints() plugin, and with it every guarantee of form.`;
  const probed = [...markers].filter(([, id]) => !stopIds.includes(id));
  const grammar: Grammar = {
    type: 'sequence',
    items: [{ type: 'literal', text: FORCED_TEXT }, ...probed.map(([text]): Grammar => ({ type: 'marker', text }))],
  };
  const expected = FORCED_TEXT + probed.map(([text]) => text).join('');
  const promptIds = tokenizer.encode(PROMPT);
  const canBias = !settings.dialect.unsupported.includes('logitBias');
  const request = {
    promptIds,
    sampling: { temperature: 0, logitBias: canBias ? Object.fromEntries(probed.map(([, id]) => [id, BIAS])) : {} },
    maxTokens: Math.min(Buffer.byteLength(expected) + 1, remote.contextLength - promptIds.length),
    stopIds,
    grammar,
  };

  const engine = new RemoteEngine(remote, () => ({
    gbnf: compiler.toGbnf(grammar).source,
    warnings: [],
    allows: () => true,
  }));
  let text = '';
  const ids: number[] = [];
  try {
    for await (const event of engine.generate(request, host.signal)) {
      if (event.type !== 'chunk') continue;
      text += event.text;
      ids.push(...(event.ids ?? []));
      if (!expected.startsWith(text)) break;
    }
  } catch (cause) {
    if (!TenonError.isInstance(cause) || cause.code !== 'invalid_request') throw cause;
    // vLLM refuses a bias under speculative decoding. The words differ between versions, so only another try can tell.
    if (canBias && probed.length > 0) return probeGrammars(withoutBias(remote), compiler, markers, stopIds);
    throw new TenonError('invalid_config', `A request with a grammar was refused. ${cause.message}`, { remedy, cause });
  }
  if (text !== expected) {
    const evidence = `told to write ${JSON.stringify(expected)}, it wrote ${JSON.stringify(text)}`;
    throw new TenonError('invalid_config', `${connection.label} does not enforce grammars: ${evidence}.`, {
      remedy: `${remedy} Another tokenizer can look the same: ${TOKENIZER_REMEDY}`,
    });
  }

  // With no ids the spelling cannot be seen, and with no bias the model may prefer another.
  const barred =
    ids.length === 0 || !canBias ? [] : probed.filter(([, id]) => !ids.includes(id)).map(([marker]) => marker);
  if (barred.length > 0) {
    host.warn({
      code: 'markers_unenforceable',
      message: `${connection.label} does not let a grammar match ${barred.join(', ')}, so a request that needs one is refused. ${remedy}`,
    });
  }
  return { remote, barred: { markers: barred, remedy } };
}

function withoutBias(remote: Remote): Remote {
  const { dialect } = remote.settings;
  const unsupported = [...dialect.unsupported, 'logitBias' as const];
  return { ...remote, settings: { ...remote.settings, dialect: { ...dialect, unsupported } } };
}
