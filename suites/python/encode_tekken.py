"""Answers with the path of a tekken.json that comes with mistral-common, and with that library's ids for each text."""

import json
import sys
from pathlib import Path

import mistral_common
from mistral_common.tokens.tokenizers.tekken import Tekkenizer

path = Path(mistral_common.__file__).parent / "data" / "tekken_240911.json"
tokenizer = Tekkenizer.from_file(path)
ids = [tokenizer.encode(text, bos=False, eos=False) for text in json.load(sys.stdin)]
json.dump({"path": str(path), "ids": ids, "calls": tokenizer.get_special_token("[TOOL_CALLS]")}, sys.stdout)
