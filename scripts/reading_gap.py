"""Compare our reading of PlanBench's recorded replies with its own verdicts, as a table for docs/verdicts.md.

Usage: python scripts/reading_gap.py PLANBENCH_RESULTS_FOLDER
"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.planbench import load
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.entries import read_entries
from htp_core.files import required


def compare(words: Vocabulary, paths: Iterable[Path]) -> tuple[int, int, int, int, int]:
    """The replies, those that PlanBench passes, that we pass, that only we pass, and that only PlanBench passes."""
    pairs = Counter[tuple[bool, bool]]()
    for path in paths:
        for row, task in zip(read_entries(path), load(words, path), strict=True):
            entry = required(row)
            ours = check(words, required(task), entry.text("llm_raw_response")).verdict.success
            pairs[bool(entry.fields.get("llm_correct", entry.fields.get("correct"))), bool(ours)] += 1
    both, ours_only, theirs_only = pairs[True, True], pairs[False, True], pairs[True, False]
    return pairs.total(), both + theirs_only, both + ours_only, ours_only, theirs_only


def main(results: Path) -> None:
    for words, folder in ((PLAIN, "blocksworld"), (DISGUISED, "mystery_blocksworld")):
        for path in sorted((results / folder).glob("*/task_1_plan_generation*.json*")):
            small = results / f"{folder}_3" / path.parent.name / path.name
            prompt = "zero-shot" if "zero_shot" in path.name else "one-shot"
            counts = compare(words, filter(Path.is_file, [path, small]))
            print("|", " | ".join([words.domain, path.parent.name, prompt, *map(str, counts)]), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
