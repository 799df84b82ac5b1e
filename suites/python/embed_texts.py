"""Reads a model's id and texts as JSON, and prints the vectors of sentence-transformers."""
import json
import sys

from sentence_transformers import SentenceTransformer

question = json.load(sys.stdin)
print(json.dumps(SentenceTransformer(question["model"], device="cpu").encode(question["texts"]).tolist()))
