"""Answers with what llama.cpp's own Python makes: tiny checkpoints as GGUF files, and random blocks decoded."""

import json
import sys
from pathlib import Path

question = json.load(sys.stdin)
sys.path[:0] = [question["source"], f"{question['source']}/gguf-py"]

import gguf
import numpy as np
from conversion import ModelBase, ModelType, get_model_architecture, get_model_class
from tiny_checkpoints import answer


def convert(case):
    logits = answer(case, question["tokens"])
    folder = Path(case["folder"])
    # transformers respells some fields and adds others, and the converter knows only the published spelling.
    saved = json.loads((folder / "config.json").read_text())
    respelt = ("layer_types", "hybrid_override_pattern", "num_hidden_layers")
    published = {key: value for key, value in case["config"].items() if key in respelt}
    (folder / "config.json").write_text(json.dumps({**saved, **published}))
    hparams = ModelBase.load_hparams(folder, False) | published
    if "hybrid_override_pattern" in published:
        for key in ["layers_block_type"] + ([] if "n_routed_experts" in case["config"] else ["num_experts_per_tok"]):
            hparams.pop(key, None)
    # Gemma's converter counts these. The models have no tokenizer, so that step is left out.
    tokens = list(range(len(logits) // len(question["tokens"])))
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": tokens}, "added_tokens": []}))
    converter = get_model_class(get_model_architecture(hparams, ModelType.TEXT))
    converter.no_mtp = True
    path = folder / "model.gguf"
    model = converter(folder, gguf.LlamaFileType.ALL_F32, path, hparams=hparams, split_max_tensors=case["partSize"])
    getattr(model, "impl", model).set_vocab = lambda: None
    model.write()
    return logits


def decode(name):
    kind = gguf.GGMLQuantizationType[name]
    blocks = np.random.default_rng(1).integers(0, 256, (40, gguf.GGML_QUANT_SIZES[kind][1]), np.uint8)
    with np.errstate(all="ignore"):
        values = gguf.quants.dequantize(blocks, kind).astype(np.float32)
    return {"stored": blocks.tobytes().hex(), "values": values.tobytes().hex()}


output, sys.stdout = sys.stdout, sys.stderr
blocks = {name: decode(name) for name in question["types"]}
json.dump({"logits": [convert(case) for case in question["cases"]], "blocks": blocks}, output)
