"""Encodes texts with the tokenizers in some folders, and with small ones trained here in each family's layout."""

import json
import sys
from pathlib import Path

from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, trainers
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre

CONTRACTIONS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
LLAMA3 = CONTRACTIONS + r"|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + SPACES
UPPER, LOWER, LEAD = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]", r"[^\r\n\p{L}\p{N}]?"
CASED = "|".join(
    [f"{LEAD}{UPPER}*{LOWER}+{CONTRACTIONS}?", f"{LEAD}{UPPER}+{LOWER}*{CONTRACTIONS}?"]
    + [r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*", SPACES]
)


def byte_level(*patterns):
    splits = [pre.Split(Regex(pattern), "isolated") for pattern in patterns]
    return pre.Sequence([*splits, pre.ByteLevel(add_prefix_space=False, use_regex=False)])


LAYOUTS = {
    "byte-level, whole words first (Llama 3)": (None, byte_level(LLAMA3), {"ignore_merges": True}),
    "byte-level, NFC (Qwen)": (norm.NFC(), byte_level(LLAMA3.replace("{1,3}", "")), {}),
    "byte-level, split by case (gpt-oss)": (None, byte_level(CASED), {}),
    "byte-level, several splits (DeepSeek)": (None, byte_level(r"\p{N}{1,3}", "[一-龥぀-ゟ゠-ヿ]+", LLAMA3), {}),
    "byte-level, punctuation and digits (Falcon)": (
        None,
        pre.Sequence([pre.Punctuation("contiguous"), pre.Digits(), pre.ByteLevel(add_prefix_space=True)]),
        {},
    ),
    "SentencePiece, by normalizers (Llama 2)": (norm.Sequence([norm.Prepend("▁"), norm.Replace(" ", "▁")]), None, {}),
    "SentencePiece, Metaspace (Mistral)": (None, pre.Metaspace(prepend_scheme="first", split=False), {}),
    "SentencePiece, Metaspace that splits": (norm.NFKC(), pre.Metaspace(prepend_scheme="always"), {}),
    "SentencePiece, no prefix (Gemma)": (norm.Replace(" ", "▁"), pre.Split(" ", "merged_with_previous"), {}),
}
ADDED = [
    AddedToken("<s>", special=True, normalized=False),
    AddedToken("<|end|>", special=True, normalized=False, rstrip=True),
    AddedToken("<mask>", special=True, normalized=False, lstrip=True),
    AddedToken("<tool_call>", normalized=False),
    AddedToken("<think>", normalized=True),
    AddedToken("end", single_word=True, normalized=False),
]


def train(name, corpus):
    normalizer, pre_tokenizer, settings = LAYOUTS[name]
    pieces = name.startswith("SentencePiece")
    tokenizer = Tokenizer(models.BPE(byte_fallback=pieces, **settings))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
    spaces = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()])
    tokenizer.decoder = spaces if pieces else decoders.ByteLevel()
    fallback = [f"<0x{byte:02X}>" for byte in range(256)]
    options = {"special_tokens": fallback} if pieces else {"initial_alphabet": pre.ByteLevel.alphabet()}
    tokenizer.train_from_iterator(corpus, trainers.BpeTrainer(vocab_size=3000, show_progress=False, **options))
    # The trainer can only place the fallback bytes as added tokens, which they are not.
    tokenizer = Tokenizer.from_str(json.dumps({**json.loads(tokenizer.to_str()), "added_tokens": []}))
    tokenizer.add_tokens(ADDED)
    return tokenizer


def results(tokenizer):
    ids = [tokenizer.encode(text, add_special_tokens=False).ids for text in job["texts"]]
    return {"ids": ids, "decoded": tokenizer.decode_batch(ids, skip_special_tokens=False)}


job = json.load(sys.stdin.buffer)
answers = [
    {"name": folder, "folder": folder, **results(Tokenizer.from_file(str(Path(folder, "tokenizer.json"))))}
    for folder in job["folders"]
]
for index, name in enumerate(LAYOUTS):
    folder = Path(job["scratch"], str(index))
    folder.mkdir()
    trained = train(name, job["texts"][::4])
    trained.save(str(folder / "tokenizer.json"))
    answers.append({"name": name, "folder": str(folder), **results(trained)})
json.dump(answers, sys.stdout)
