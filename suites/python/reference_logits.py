"""Answers with transformers' float32 logits for the last rows of some tokens, on a real checkpoint."""

import json
import sys

import torch
import transformers

transformers.logging.disable_progress_bar()
question = json.load(sys.stdin)
model = transformers.AutoModelForCausalLM.from_pretrained(question["folder"], dtype=torch.float32)
with torch.no_grad():
    logits = model(input_ids=torch.tensor([question["tokens"]])).logits[0, -question["rows"] :]
json.dump(logits.flatten().tolist(), sys.stdout)
