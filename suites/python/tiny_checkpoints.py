"""Saves a tiny random checkpoint for each case on the input, and answers with transformers' logits for it."""

import json
import sys
from pathlib import Path

import torch
import transformers
from quantize_checkpoint import quantize

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_grad_enabled(False)
torch.set_num_threads(1)


def build(case):
    torch.manual_seed(0)
    fields = {key: value for key, value in case["config"].items() if key != "quantization_config"}
    config = transformers.AutoConfig.for_model(**json.loads(json.dumps(fields)))
    kind = transformers.AutoModelForImageTextToText if "text_config" in fields else transformers.AutoModelForCausalLM
    model = kind.from_config(config, attn_implementation="eager").eval()
    # Norms start at one and biases at zero, which would hide a mistake in either.
    for name, tensor in model.state_dict().items():
        if name.endswith("A_log"):
            # At its usual start a recurrent layer forgets within a token, which would hide a lost state.
            tensor.normal_(mean=-3)
        elif tensor.dim() == 1:
            tensor.add_(0.2 * torch.randn_like(tensor))
        elif tensor.numel() > 0:
            tensor.normal_(std=tensor.shape[-1] ** -0.5)
        tensor.copy_(tensor.to(getattr(torch, case["dtype"])))
    return model


def answer(case, tokens):
    model = build(case)
    folder = Path(case["folder"])
    quantization = case["config"].get("quantization_config")
    if quantization:
        model = quantize(model, quantization, folder)
    logits = model(input_ids=torch.tensor([tokens]), use_cache=False).logits[0]
    if not quantization:
        model.to(getattr(torch, case["dtype"])).save_pretrained(folder, max_shard_size="200KB")
    return logits.flatten().tolist()


if __name__ == "__main__":
    question = json.load(sys.stdin)
    json.dump([answer(case, question["tokens"]) for case in question["cases"]], sys.stdout)
