"""Each tab's controls, the view that they choose, and what the page adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import HEADINGS, SPENDING
from htp_core.analysis.methods import HTP, PlanSet, beams, width_sweeps, with_options
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.tables import Table
from htp_core.experiments.grid import benchmark_of
from htp_core.methods.settings import PlanSettings, ablations, every_variant, whole_methods
from htp_core.views.results import plan_comparisons, plan_trends
from htp_core.views.results.plan_choice import PlanChoice, PlanView


@dataclass(frozen=True)
class Analysis:
    view: PlanView
    command: str
    """It makes these results with a model."""
    published: Sequence[Table] = ()
    gaps: Sequence[str] = ()
    """Why rules have no result for some methods."""


def baselines(choice: PlanChoice) -> Analysis:
    results, methods = choice.results, whole_methods()
    return Analysis(
        plan_comparisons.baselines(_pick_model(_pick_beam(choice, methods), table=1)),
        _command(results, method=[each.method for each in methods]),
        paper.success_tables(results.domain, 1),
        _gaps(results, methods),
    )


def without_modules(choice: PlanChoice) -> Analysis:
    results, methods = choice.results, [HTP, *ablations()]
    return Analysis(
        plan_comparisons.without_modules(_pick_model(_pick_beam(choice, methods), table=3)),
        _command(results, without=[each.without or "none" for each in methods]),
        paper.success_tables(results.domain, 3),
        _gaps(results, methods),
    )


def difficulty(choice: PlanChoice) -> Analysis:
    sizes = benchmark_of(choice.results.domain).sizes
    shown = sizes[0], sizes[len(sizes) // 2], sizes[-1]
    return Analysis(
        plan_trends.difficulty(_pick_beam(choice, every_variant())),
        "\n".join(_command(choice.results, method=["htp", "cot"], size=[size]) for size in shown),
    )


def pruning(choice: PlanChoice) -> Analysis:
    reach = st.selectbox("One expansion makes up to", width_sweeps(choice.results)) or ""
    return Analysis(
        plan_trends.pruning(replace(choice, reach=reach)),
        _command(choice.results, pruning=list(plan_trends.PRUNINGS), width=[1, 2, 4]),
    )


def cost(choice: PlanChoice) -> Analysis:
    by_name = {HEADINGS[column]: column for column in SPENDING}
    measure = by_name[st.selectbox("Measure", by_name, label_visibility="collapsed")]
    choice = replace(choice, measure=measure, prices=_enter_prices())
    return Analysis(
        plan_comparisons.cost(_pick_beam(choice, every_variant())),
        _command(choice.results, method=["htp", "cot"]),
        paper.cost_tables(choice.results.domain),
    )


ANALYSES = {
    "Methods": baselines,
    "Difficulty": difficulty,
    "Ablations": without_modules,
    "Pruning": pruning,
    "Cost": cost,
}


def plan_command(domain: str, **flags: Sequence[object]) -> str:
    """One line, since shells differ in how they go on to the next."""
    repeated = "".join(f" --{flag} {value}" for flag, values in flags.items() for value in values)
    return f"htp plan {domain} --count 20 --model MODEL{repeated}"


def _command(results: PlanSet, **flags: Sequence[object]) -> str:
    return plan_command(results.domain, **flags) + (" --aids" if results.first["aids"] else "")


def _pick_beam(choice: PlanChoice, methods: Sequence[PlanSettings]) -> PlanChoice:
    beam = st.selectbox(
        "Search settings",
        beams(choice.results, with_options(choice.results, methods)),
        format_func=str,
        help="The width is how many hyperchains are kept. Branches are the most that one expansion makes.",
    )
    return replace(choice, beam=beam)


def _pick_model(choice: PlanChoice, table: int) -> PlanChoice:
    models = paper.success(table, choice.results.domain)
    return replace(choice, papers_model=st.selectbox("The paper's model", models)) if models else choice


def _enter_prices() -> Prices | None:
    with st.container(horizontal=True, wrap=False):
        paid_in, paid_out = (
            st.number_input(
                f"{side.capitalize()} price",
                min_value=0.0,
                value=None,
                format="%g",
                key=f"{side}_price",
                placeholder="$ a million tokens",
                help=f"Dollars for a million {side} tokens.",
                persist_state="session",
            )
            for side in ("input", "output")
        )
    return None if paid_in is None or paid_out is None else Prices(paid_in, paid_out)


def _gaps(results: PlanSet, methods: Sequence[PlanSettings]) -> list[str]:
    causes = {each.label: plan_comparisons.why_a_model_is_needed(results, each) for each in methods}
    return [f"{label} needs a model: {why}." for label, why in causes.items() if why]
