/** What must be found from a chat template. */
export interface Family {
  parser: string;
  reasoning?: string;
  /** The token that ends a turn with calls. */
  stop: string;
  /** By default, the prompt ends inside a thought. */
  opensThought?: boolean;
}

const CHATML = '<|im_end|>';
const DEEPSEEK = '<｜end▁of▁sentence｜>';

const TABLE: Record<string, Family> = {
  'deepseek-r1-0528-vllm': { parser: 'deepseek_v3', reasoning: 'deepseek_r1', stop: DEEPSEEK },
  'deepseek-r1-distill': { parser: 'deepseek_v3', reasoning: 'deepseek_r1', stop: DEEPSEEK },
  'deepseek-v3.1': { parser: 'deepseek_v31', reasoning: 'deepseek_v3', stop: DEEPSEEK },
  'deepseek-v3.1-vllm': { parser: 'deepseek_v31', reasoning: 'deepseek_v3', stop: DEEPSEEK },
  'deepseek-v3.2-llamacpp': { parser: 'deepseek_v32', reasoning: 'deepseek_v3', stop: DEEPSEEK },
  'deepseek-v4-llamacpp': { parser: 'deepseek_v4', reasoning: 'deepseek_v3', stop: DEEPSEEK },
  exaone4: { parser: 'hermes', reasoning: 'qwen3', stop: '[|endofturn|]' },
  gemma4: { parser: 'gemma4', reasoning: 'gemma4', stop: '<|tool_response>' },
  'gemma4-vllm': { parser: 'gemma4', reasoning: 'gemma4', stop: '<|tool_response>' },
  'glm4.5': { parser: 'glm45', reasoning: 'glm45', stop: '<|observation|>' },
  'glm4.7-flash': { parser: 'glm47', reasoning: 'glm47', stop: '<|observation|>', opensThought: true },
  'gpt-oss': { parser: 'openai', reasoning: 'openai_gptoss', stop: '<|call|>' },
  'llama3.1': { parser: 'llama3_json', stop: '<|eot_id|>' },
  'llama3.2': { parser: 'llama3_json', stop: '<|eot_id|>' },
  'llama3.2-pythonic-vllm': { parser: 'pythonic', stop: '<|eot_id|>' },
  'llama4-pythonic-vllm': { parser: 'pythonic', stop: '<|eot|>' },
  'mimo-vl': { parser: 'hermes', reasoning: 'mimo', stop: CHATML },
  'ministral3-reasoning': { parser: 'mistral', reasoning: 'mistral', stop: '</s>' },
  'mistral-nemo': { parser: 'mistral', stop: '</s>' },
  'mistral-small-3.2': { parser: 'mistral', stop: '</s>' },
  'qwen2.5-instruct': { parser: 'hermes', stop: CHATML },
  qwen3: { parser: 'hermes', reasoning: 'qwen3', stop: CHATML },
  'qwen3-coder': { parser: 'qwen3_xml', stop: CHATML },
  'qwen3-instruct-2507': { parser: 'hermes', stop: CHATML },
  'qwen3.5': { parser: 'qwen3_xml', reasoning: 'qwen3', stop: CHATML, opensThought: true },
  'qwen3.5-small': { parser: 'qwen3_xml', reasoning: 'qwen3', stop: CHATML },
  smollm3: { parser: 'hermes', reasoning: 'qwen3', stop: CHATML },
  'step3.5-flash': { parser: 'qwen3_xml', reasoning: 'step3p5', stop: CHATML, opensThought: true },
};

/** By the name of the template's file. */
export const FAMILIES = new Map(Object.entries(TABLE).map(([name, family]) => [`${name}.jinja`, family]));
