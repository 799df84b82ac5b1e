"""Saves a model in FP8 or MXFP4, laid out as published checkpoints are."""

import json

import torch
from safetensors.torch import load_file, save_file
from transformers.integrations.finegrained_fp8 import Fp8Dequantize
from transformers.integrations.mxfp4 import convert_moe_packed_tensors


def fp8(name, tensor, settings):
    if not name.endswith("_proj.weight"):
        return {name: tensor}, tensor
    block = settings["weight_block_size"]
    grid = (tensor.shape[0] // block[0], tensor.shape[1] // block[1]) if block else ()
    scales = (1 + torch.rand(grid)) / 256
    widen = lambda numbers: Fp8Dequantize(None)._dequantize_one(numbers, scales, torch.float32)
    numbers = (tensor / widen(torch.ones_like(tensor))).to(torch.float8_e4m3fn)
    return {name: numbers, f"{name}_scale_inv": scales}, widen(numbers)


def mxfp4(name, tensor, _):
    if not name.endswith("_proj"):
        return {name: tensor}, tensor
    experts, inputs, outputs = tensor.shape
    blocks = torch.randint(256, (experts, outputs, inputs // 32, 16), dtype=torch.uint8)
    scales = torch.randint(121, 123, blocks.shape[:-1], dtype=torch.uint8)
    widened = convert_moe_packed_tensors(blocks, scales, dtype=torch.float32)
    return {f"{name}_blocks": blocks, f"{name}_scales": scales}, widened


def quantize(model, settings, folder):
    """Returns the model that the saved numbers stand for."""
    model.save_pretrained(folder)
    path = folder / "model.safetensors"
    method = {"fp8": fp8, "mxfp4": mxfp4}[settings["quant_method"]]
    results = {name: method(name, tensor.clone(), settings) for name, tensor in load_file(path).items()}
    save_file({name: widened for name, (_, widened) in results.items()}, path, {"format": "pt"})
    model = type(model).from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
    # The loaded model may still map the file.
    path.unlink()
    save_file({name: part for parts, _ in results.values() for name, part in parts.items()}, path)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps({**config, "quantization_config": settings}))
    return model
