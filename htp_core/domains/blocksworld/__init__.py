"""Blocksworld and Mystery Blocksworld: one world in two vocabularies."""

from functools import partial

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.generator import SIZES, generate
from htp_core.domains.blocksworld.planbench import load, score
from htp_core.domains.blocksworld.planner import BlocksPlanner
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.domain import Benchmark, Domain


def _domain(words: Vocabulary, title: str, about: str) -> Domain:
    benchmark = Benchmark(
        partial(generate, words), SIZES, f"{words.noun}s", partial(load, words), partial(score, words)
    )
    return Domain(title, about, partial(BlocksPlanner, words), partial(check, words), benchmark)


BLOCKSWORLD = _domain(PLAIN, "Blocksworld", "Restack coloured blocks with one hand, one block at a time.")
MYSTERY = _domain(
    DISGUISED,
    "Mystery Blocksworld",
    "Blocksworld with every word disguised, so that a model must reason from the rules and not from memory.",
)
