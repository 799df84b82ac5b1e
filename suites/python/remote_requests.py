"""Reads requests as vLLM and SGLang would, and says what is wrong with each. No GPU is needed."""

import json
import os
import sys
from importlib.metadata import version

# The packages log to standard output, which carries the answer.
answer = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

import xgrammar
from sglang.srt.entrypoints.api_contract import generate_contract_error
from sglang.srt.entrypoints.openai import protocol as sglang
from sglang.srt.sampling.sampling_params import SamplingParams as SglangSampling
from vllm.entrypoints.openai.completion.protocol import CompletionRequest
from vllm.entrypoints.serve.tokenize.protocol import DetokenizeRequest

END = 256
VOCABULARY = [bytes([byte]) for byte in range(256)] + [b"<end>"]
compiler = xgrammar.GrammarCompiler(xgrammar.TokenizerInfo(VOCABULARY, stop_token_ids=[END]))


def read_vllm(body):
    request = parse(CompletionRequest, body)
    sampling = request.to_sampling_params(request.max_tokens)
    outputs = sampling.structured_outputs
    return sampling, outputs and compiler.compile_structural_tag(outputs.structural_tag)


def read_sglang(body):
    request = parse(sglang.CompletionRequest, body)
    shared = set(SglangSampling.__struct_fields__) & request.model_fields_set
    return read_sglang_sampling({name: getattr(request, name) for name in shared})


def read_sglang_native(body):
    fault = generate_contract_error(body)
    assert fault is None, fault
    return read_sglang_sampling(body["sampling_params"])


def read_sglang_sampling(fields):
    sampling = SglangSampling(**fields)
    sampling.verify(vocab_size=2**17)
    return sampling, sampling.ebnf and compiler.compile_grammar(sampling.ebnf)


READERS = {"vllm": read_vllm, "sglang": read_sglang, "sglang-router": read_sglang_native}


def allows(grammar, text):
    matcher = xgrammar.GrammarMatcher(grammar)
    return all(matcher.accept_token(token) for token in [*text.encode(), END])


def parse(request_class, body):
    # Both servers ignore a field that they do not know.
    unknown = set(body) - set(request_class.model_fields)
    assert not unknown, f"unknown fields {unknown}"
    return request_class.model_validate_json(json.dumps(body))


def examine(server, path, body, name, understood={}, allowed=(), refused=()):
    if path == "/detokenize":
        parse(DetokenizeRequest if server == "vllm" else sglang.DetokenizeRequest, body)
        return
    sampling, grammar = READERS[server](body)
    for field, value in understood.items():
        found = json.loads(json.dumps(getattr(sampling, field)))
        assert found == value, f"{field} is {found}, not {value}"
    for text in allowed:
        assert allows(grammar, text), f"xgrammar refuses {text!r}"
    for text in refused:
        assert not allows(grammar, text), f"xgrammar allows {text!r}"


def verdict(case):
    try:
        return examine(**case)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


versions = ", ".join(f"{name} {version(name)}" for name in ["vllm", "sglang", "xgrammar"])
json.dump({"versions": versions, "verdicts": [verdict(case) for case in json.load(sys.stdin.buffer)]}, answer)
answer.close()
