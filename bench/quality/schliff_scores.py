"""Prints Schliff's composite for each SKILL.md under a folder: its scorers alone, in one process."""

import json
import sys
from pathlib import Path

import skills.schliff.scripts.cli  # noqa: F401  (puts Schliff's modules on the path)
from scoring.composite import compute_composite
from shared import build_scores, load_eval_suite

files = sorted(str(path) for path in Path(sys.argv[1]).rglob("SKILL.md"))
print(json.dumps({file: compute_composite(build_scores(file, load_eval_suite(file)))["score"] for file in files}))
