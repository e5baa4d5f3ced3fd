"""Blocksworld and Mystery Blocksworld: one world in two vocabularies."""

from functools import partial

from htp_core.domains.blocksworld.answers import BlocksAnswers
from htp_core.domains.blocksworld.briefing import briefing
from htp_core.domains.blocksworld.checker import OWN_READING, check
from htp_core.domains.blocksworld.faults import fault_kinds
from htp_core.domains.blocksworld.generator import SIZES, generate
from htp_core.domains.blocksworld.guidance import BlocksGuidance
from htp_core.domains.blocksworld.menus import BlocksMenus
from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.picture import draw_task
from htp_core.domains.blocksworld.planbench import load, score
from htp_core.domains.blocksworld.simulator import compare_states, feedback
from htp_core.domains.blocksworld.statements import read_problem
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.domain import Benchmark, Domain
from htp_core.methods.briefing import Support
from htp_core.runs import Task


def _domain(words: Vocabulary, title: str, about: str) -> Domain:
    def supports(task: Task, aids: bool = False) -> list[Support]:
        reader = Reader(words, read_problem(words, task.query, f"Task {task.id}"))
        return [BlocksGuidance(reader), BlocksAnswers(reader), BlocksMenus(reader)]

    benchmark = Benchmark(
        partial(generate, words),
        SIZES,
        f"{words.noun}s",
        partial(load, words),
        partial(score, words),
        note=OWN_READING,
        twin=(DISGUISED if words is PLAIN else PLAIN).domain,
    )
    return Domain(
        title,
        about,
        partial(briefing, words),
        partial(check, words),
        supports,
        (__name__,),
        benchmark=benchmark,
        library=f"htp/{words.domain}_library.txt",
        fault_kinds=partial(fault_kinds, words),
        draws_steps=words is PLAIN,
        draw_task=draw_task if words is PLAIN else None,  # towers would lift Mystery's disguise
        feedback=partial(feedback, words),
        compare_states=partial(compare_states, words),
    )


BLOCKSWORLD = _domain(PLAIN, "Blocksworld", "Restack coloured blocks with one hand, one block at a time.")
MYSTERY = _domain(
    DISGUISED,
    "Mystery Blocksworld",
    "Blocksworld with every word disguised, so that a model must reason from the rules and not from memory.",
)
