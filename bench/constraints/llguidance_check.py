"""llguidance behind the protocol of `tenon check --jsonl`. The argument is a tokenizer.json."""

import json
import sys
import time

import llguidance
import llguidance.numpy
from tokenizers import Tokenizer

encoder = Tokenizer.from_file(sys.argv[1])
encoder.encode_special_tokens = True
tokenizer = llguidance.LLTokenizer(sys.argv[1])
mask = llguidance.numpy.allocate_token_bitmask(1, tokenizer.vocab_size)
words = memoryview(mask).cast("B").cast("I")
address, size = mask.ctypes.data, mask.nbytes


def microseconds_since(start):
    return (time.perf_counter_ns() - start) / 1000


def accepts(matcher, text, times):
    # Resetting keeps the automata that earlier texts have built.
    matcher.reset()
    for token in encoder.encode(text, add_special_tokens=False).ids:
        start = time.perf_counter_ns()
        matcher.unsafe_compute_mask_ptr(address, size)
        allowed = words[token >> 5] >> (token & 31) & 1 and matcher.consume_token(token)
        times.append(microseconds_since(start))
        if not allowed:
            return False
    return matcher.is_accepting()


def check(schema, texts):
    source = json.dumps({"grammars": [{"json_schema": schema}]})
    start = time.perf_counter_ns()
    matcher = llguidance.LLMatcher(tokenizer, source, log_level=0)
    matcher.unsafe_compute_mask_ptr(address, size)
    first = microseconds_since(start)
    if matcher.is_error():
        return {"error": matcher.get_error(), "accepted": [], "first_mask_us": 0, "mask_us": []}
    times = []
    accepted = [accepts(matcher, text, times) for text in texts]
    return {"accepted": accepted, "first_mask_us": first, "mask_us": times}


for line in sys.stdin:
    case = json.loads(line)
    print(json.dumps({"id": case["id"], **check(case["schema"], case["texts"])}))
