"""Parses replies by their response templates in transformers. An answer is null where that fails."""

import json
import sys

from transformers.utils.chat_parsing import parse_response


def parse(job):
    try:
        return parse_response(job["output"], job["template"], prefix=job["prompt"], tools=job["tools"])
    except (KeyError, ValueError):
        return None


json.dump([parse(job) for job in json.load(sys.stdin.buffer)], sys.stdout)
