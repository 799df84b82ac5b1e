"""Renders templates in transformers' own Jinja environment. An output is null where the template fails."""

import json
import sys

from transformers.utils.chat_template_utils import _compile_jinja_template


def render(template, variables):
    try:
        return _compile_jinja_template(template).render(**json.loads(variables))
    except Exception:
        return None


jobs = json.load(sys.stdin.buffer)
json.dump([[render(job["template"], variables) for variables in job["inputs"]] for job in jobs], sys.stdout)
