"""Writes random weights at a real model's layer sizes, as safetensors and as GGUF, for bench:engine.

    python random_checkpoint.py qwen3.5-4b|gpt-oss-20b|smollm3-3b LAYERS FOLDER LLAMA_CPP_SOURCE

The vocabulary shrinks with the number of layers, so that the head keeps its share of a token's cost.
"""

import json
import sys
from pathlib import Path

name, layers, folder, source = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]), sys.argv[4]
sys.path[:0] = [source, f"{source}/gguf-py"]

import gguf
import torch
import transformers
from conversion import ModelBase, ModelType, get_model_architecture, get_model_class
from safetensors.torch import save_file

MODELS = {
    "qwen3.5-4b": dict(
        model_type="qwen3_5_text", architectures=["Qwen3_5ForCausalLM"], num_hidden_layers=32, vocab_size=248320,
        hidden_size=2560, intermediate_size=9216, num_attention_heads=16, num_key_value_heads=4, head_dim=256,
        linear_num_key_heads=16, linear_num_value_heads=32, linear_key_head_dim=128, linear_value_head_dim=128,
        full_attention_interval=4, tie_word_embeddings=True,
        rope_parameters=dict(rope_type="default", rope_theta=1e7, partial_rotary_factor=0.25, mrope_section=[11, 11, 10]),
    ),
    "gpt-oss-20b": dict(
        model_type="gpt_oss", architectures=["GptOssForCausalLM"], num_hidden_layers=24, vocab_size=201088,
        hidden_size=2880, intermediate_size=2880, num_attention_heads=64, num_key_value_heads=8, head_dim=64,
        num_local_experts=32, num_experts_per_tok=4, sliding_window=128,
    ),
    "smollm3-3b": dict(
        model_type="smollm3", architectures=["SmolLM3ForCausalLM"], num_hidden_layers=36, vocab_size=128256,
        hidden_size=2048, intermediate_size=11008, num_attention_heads=16, num_key_value_heads=4,
        max_position_embeddings=65536, tie_word_embeddings=True, pad_token_id=None, bos_token_id=None, eos_token_id=None,
    ),
}

fields = MODELS[name]
fields |= dict(vocab_size=fields["vocab_size"] * layers // fields["num_hidden_layers"] // 64 * 64, num_hidden_layers=layers)
config = transformers.AutoConfig.for_model(**fields)
with torch.device("meta"):
    shapes = {key: value.shape for key, value in transformers.AutoModelForCausalLM.from_config(config).state_dict().items()}

torch.manual_seed(0)
tensors = {}
for key, shape in shapes.items():
    if key == "lm_head.weight" and config.tie_word_embeddings:
        continue
    if key.endswith(("experts.gate_up_proj", "experts.down_proj")):
        experts, inputs, outputs = shape
        tensors[f"{key}_blocks"] = torch.randint(0, 256, (experts, outputs, inputs // 32, 16), dtype=torch.uint8)
        tensors[f"{key}_scales"] = torch.full((experts, outputs, inputs // 32), 120, dtype=torch.uint8)
        config.quantization_config = dict(quant_method="mxfp4")
    elif len(shape) == 1:
        tensors[key] = torch.full(shape, 1.0 if "norm" in key else 0.0, dtype=torch.bfloat16)
    else:
        tensors[key] = (torch.randn(shape) * shape[-1] ** -0.5).bfloat16()
folder.mkdir(parents=True)
save_file(tensors, folder / "model.safetensors")
del tensors
(folder / "config.json").write_text(json.dumps(config.to_dict()))

hparams = ModelBase.load_hparams(folder, False)
converter = get_model_class(get_model_architecture(hparams, ModelType.TEXT))
converter.no_mtp = True
model = converter(folder, gguf.LlamaFileType.MOSTLY_Q8_0, folder.with_name(f"{folder.name}.gguf"), hparams=hparams)


def no_vocabulary():
    model.gguf_writer.add_tokenizer_model("none")
    model.gguf_writer.add_vocab_size(config.vocab_size)


model.set_vocab = no_vocabulary
model.write()
