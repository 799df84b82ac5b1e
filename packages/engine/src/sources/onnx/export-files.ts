import { type ModelFile, type ModelFiles, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { Config } from '../../architectures/config.ts';
import type { ExportSource } from '../../decoders/exported-decoder.ts';

/** Best first. */
const USUAL_NAMES = ['model.onnx', 'decoder_model_merged.onnx', 'model_q4.onnx'].flatMap((name) => [
  name,
  `onnx/${name}`,
]);
const GENAI_CONFIG = 'genai_config.json';

export function onnxFilesOf(listed: readonly ModelFile[]): string[] {
  return listed.map(({ name }) => name).filter((name) => name.endsWith('.onnx'));
}

/** Fetches one of a model's ONNX files with its external data, and reads what the graph does not say of itself. */
export async function fetchExport(files: ModelFiles, named: string | undefined): Promise<ExportSource> {
  const listed = await files.list();
  const graph = chooseGraph(files.id, onnxFilesOf(listed), named);
  const facts = await readFacts(files, graph.slice(0, graph.lastIndexOf('/') + 1));
  // The tools name external data after the graph: `model.onnx_data`, `model.onnx_data_1` or `model.onnx.data`.
  for (const { name } of listed) if (name.startsWith(graph)) await files.path(name);
  return { kind: 'export', path: await files.path(graph), ...facts };
}

function chooseGraph(id: string, present: string[], named: string | undefined): string {
  const wanted = named === undefined ? [...USUAL_NAMES, ...(present.length === 1 ? present : [])] : [named];
  const graph = wanted.find((name) => present.includes(name));
  if (graph) return graph;
  const problem = named === undefined ? 'has several ONNX files' : `has no ONNX file ${named}`;
  throw new TenonError('invalid_config', `${id} ${problem}.`, {
    remedy: present.length > 0 ? `Give onnxFile one of ${present.join(', ')}.` : 'Leave onnxFile out.',
  });
}

async function readFacts(files: ModelFiles, folder: string): Promise<Omit<ExportSource, 'kind' | 'path'>> {
  const genai = (await files.json(`${folder}${GENAI_CONFIG}`))?.model;
  if (isObject(genai)) {
    const model = new Config(genai, GENAI_CONFIG);
    return {
      contextLength: model.count('context_length'),
      headSize: model.section('decoder').optionalCount('head_size'),
    };
  }
  const fields = await files.json('config.json');
  if (!fields) {
    throw new TenonError('unsupported_model', `${files.id} has neither config.json nor ${GENAI_CONFIG}.`, {
      remedy: 'Keep the files that the exporter wrote beside the graph.',
    });
  }
  const file = new Config(fields);
  const config = file.has('text_config') ? file.section('text_config') : file;
  const [width, heads] = [config.optionalCount('hidden_size'), config.optionalCount('num_attention_heads')];
  return {
    contextLength: config.count('max_position_embeddings', config.optionalCount('n_positions')),
    headSize: config.optionalCount('head_dim') ?? (width && heads && width / heads),
  };
}
