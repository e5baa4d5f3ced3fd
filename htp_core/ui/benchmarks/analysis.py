"""Each tab's controls, the view that they choose, and what the page adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from htp_core.analysis.beside_paper import BesidePaper
from htp_core.analysis.commands import plan_command, task_flags
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import ALL_TOKENS, CALLS, HEADINGS, SPENDING
from htp_core.analysis.methods import PlanSet, beams, width_sweeps, with_options
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.selection import Selection
from htp_core.analysis.spending import spenders
from htp_core.analysis.tables import Table
from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.experiments.tasks import benchmark_of, generating_domains
from htp_core.methods.settings import PlanSettings, every_variant
from htp_core.phrases import listed
from htp_core.runs.split import is_model, read_split
from htp_core.ui.results.address import Address
from htp_core.views.results import plan_comparisons, plan_models, plan_paper, plan_spending, plan_trends
from htp_core.views.results.plan_choice import PlanChoice
from htp_core.views.results.view import View

MODELS, METHODS, FAILURES, TRADE_OFF = "Models", "Methods", "Failures", "Trade-off"
VARIANTS = "Variants"
_AGAINST = {"calls": CALLS, "tokens": ALL_TOKENS}


@dataclass(frozen=True)
class Analysis:
    view: View
    command: str
    """It makes these results with a model. It is empty for a benchmark that only imported plans have."""
    more_tables: Sequence[Table] = ()
    """They stand under the view's own, such as the paper's."""
    gaps: Sequence[str] = ()
    """Why rules have no result for some methods."""
    beside_paper: BesidePaper | None = None


def models(address: Address, choice: PlanChoice) -> Analysis:
    return Analysis(plan_models.overview(_pick_method(address, choice)), own_command(choice.results))


def baselines(address: Address, choice: PlanChoice) -> Analysis:
    if choice.results.is_imported:
        return Analysis(
            plan_models.methods(choice), own_command(choice.results), beside_paper=plan_paper.table_1(choice)
        )
    results, methods = choice.results, plan_comparisons.methods_for(choice.results.domain)
    choice = _pick_model(address, _pick_beam(address, choice, methods), table=1)
    return Analysis(
        plan_comparisons.baselines(choice),
        _command(results, method=[each.method for each in methods]),
        gaps=_gaps(results, methods),
        beside_paper=plan_paper.table_1(choice),
    )


def without_modules(address: Address, choice: PlanChoice) -> Analysis:
    results, methods = choice.results, plan_comparisons.ablations_of(choice.results)
    command = _command(results, without=[each.without or "none" for each in methods])
    if results.is_imported:
        return Analysis(plan_models.without_search(choice.models, "ablations"), command)
    return Analysis(
        plan_comparisons.without_modules(_pick_model(address, _pick_beam(address, choice, methods), table=3)),
        command,
        paper.ablation_tables(results.domain),
        _gaps(results, methods),
    )


def difficulty(address: Address, choice: PlanChoice) -> Analysis:
    if choice.results.is_imported:
        view = plan_models.difficulty(_pick_method(address, choice))
        return Analysis(view, own_command(choice.results), beside_paper=plan_paper.tables_4_to_6(choice))
    choice = _pick_beam(address, choice, every_variant())
    command = own_command(choice.results)
    if choice.results.domain in generating_domains():
        sizes = benchmark_of(choice.results.domain).sizes
        shown = sizes[0], sizes[len(sizes) // 2], sizes[-1]
        command = "\n".join(_command(choice.results, method=["htp", "cot"], size=[size]) for size in shown)
    return Analysis(
        plan_trends.difficulty(choice),
        command,
        beside_paper=plan_paper.tables_4_to_6(choice),
    )


def pruning(address: Address, choice: PlanChoice) -> Analysis:
    command = _command(choice.results, pruning=list(plan_trends.PRUNINGS), width=[1, 2, 4])
    if choice.results.is_imported:
        return Analysis(plan_models.without_search(choice.models, "prunings"), command)
    reaches = {reach: reach for reach in width_sweeps(choice.results)}
    reach = address.one("reach", "a number of branches", reaches)
    address.select("One expansion makes up to", "reach", reaches, reach)
    return Analysis(plan_trends.pruning(replace(choice, reach=reach)), command)


def cost(address: Address, choice: PlanChoice) -> Analysis:
    if choice.results.is_counted:
        return Analysis(plan_models.cost(choice), own_command(choice.results), beside_paper=plan_paper.table_7(choice))
    measure = address.one("measure", "a measure", SPENDING)
    address.select(
        "Measure", "measure", {each: HEADINGS[each] for each in SPENDING}, measure, label_visibility="collapsed"
    )
    choice = replace(choice, measure=measure, prices=_enter_prices(address, choice.results))
    if choice.results.is_imported:
        view = plan_models.cost(_pick_method(address, choice))
        return Analysis(view, own_command(choice.results), beside_paper=plan_paper.table_7(choice))
    choice = _pick_beam(address, choice, every_variant())
    return Analysis(
        plan_comparisons.cost(choice),
        own_command(choice.results),
        paper.cost_tables(choice.results.domain),
        beside_paper=plan_paper.table_7(choice),
    )


def trade_off(address: Address, choice: PlanChoice) -> Analysis:
    results = choice.results
    choice = replace(choice, measure=_AGAINST[name := address.one("against", "a cost", _AGAINST)])
    if not results.is_counted:
        look: dict[str, Any] = {"required": True, "width": "stretch", "format_func": str.capitalize}
        st.segmented_control("Success against", _AGAINST, **look, **address.widget("against", name))
    if results.is_imported:
        return Analysis(plan_spending.success_against_cost(choice), own_command(results))
    return Analysis(
        plan_spending.success_against_cost(_pick_beam(address, choice, spenders(results))),
        _command(results, method=[each.method for each in plan_comparisons.methods_for(results.domain)]),
    )


ANALYSES = {
    MODELS: models,
    METHODS: baselines,
    "Difficulty": difficulty,
    "Ablations": without_modules,
    "Pruning": pruning,
    "Cost": cost,
    TRADE_OFF: trade_off,
}


def failing(address: Address, choice: PlanChoice) -> Selection[PlanSettings]:
    """The runs whose failures are grouped: the models with one method, or one answerer's methods with one search."""
    if choice.results.is_imported:
        return _pick_method(address, choice).of_one_method().select(choice.only_common)
    return _pick_beam(address, choice, every_variant()).select(with_options(choice.results, every_variant()))


def variant_command(results: PlanSet) -> str:
    return _command(results, prompts=["DIR"], label=["NAME"])


def own_command(results: PlanSet) -> str:
    return _command(results, method=["htp", "cot"])


def _command(results: PlanSet, **flags: Sequence[object]) -> str:
    if results.domain not in DOMAINS:
        return ""
    if results.is_apart and "method" in flags:
        flags |= {"method": list(dict.fromkeys(results.rows["method"])), "feedback": [results.first["feedback"]]}
    return plan_command(results.domain, task_flags(results), **flags) + " --aids" * bool(
        results.first["aids"] and not results.is_imported
    )


def _pick_method(address: Address, choice: PlanChoice) -> PlanChoice:
    """A method that was chosen for other results is passed over in silence."""
    found = {name: name for name in choice.models.methods}
    method = address.one("method", "a method", found, known=[address.get("method")])
    if len(found) > 1:
        address.select("Method", "method", found, method, label_visibility="collapsed")
    return replace(choice, method=method)


def _pick_beam(address: Address, choice: PlanChoice, methods: Sequence[PlanSettings]) -> PlanChoice:
    results = choice.results
    found = {str(beam): beam for beam in beams(results, with_options(results, methods))}
    name = address.one("search", "a search", found, known=[str(each.settings.beam) for each in results.variants])
    about = "The width is how many hyperchains are kept. Branches are the most that one expansion makes."
    if found:
        address.select("Search settings", "search", {name: name for name in found}, name, help=about)
    return replace(choice, beam=found.get(name))


def _pick_model(address: Address, choice: PlanChoice, table: int) -> PlanChoice:
    if choice.results.is_apart or not paper.has_figures(choice.results.domain):
        return choice
    domain = choice.results.domain
    models = {model: model for model in paper.success(table, domain)}
    known = [*paper.success(1, domain), *paper.success(3, domain)]
    if model := address.one("paper", "a model of the paper", models, known=known):
        address.select("The paper's model", "paper", models, model)
    return replace(choice, papers_model=model)


def _enter_prices(address: Address, results: PlanSet) -> Prices | None:
    prices = {side: address.price(f"{side}_price") for side in ("input", "output")}
    with st.container(horizontal=True, wrap=False):
        for side, price in prices.items():
            look = {"value": None, "placeholder": "$ a million tokens", "help": f"Dollars for a million {side} tokens."}
            address.price_input(f"{side.capitalize()} price", f"{side}_price", price, **look)
    paid_in, paid_out = prices.values()
    usual = None if paid_in is None or paid_out is None else (paid_in, paid_out)
    others = [name for each in results.variants for name in read_split(each.settings.model_for).values()]
    if not (other := next(filter(is_model, others), None)):
        return Prices.given(usual)
    about = "Dollars for a million tokens in and out. Put ; between models."
    own = address.widget("prices_for", address.get("prices_for"))
    st.text_input("Another model's prices", placeholder=f"{other}=0.15,0.60", help=about, **own)
    try:
        return usual and Prices.given(usual, [each for each in address.get("prices_for").split(";") if each.strip()])
    except InputError:
        st.warning("Write a model's prices as NAME=IN,OUT.")
        return None


def _gaps(results: PlanSet, methods: Sequence[PlanSettings]) -> list[str]:
    causes = {each.label: plan_comparisons.why_a_model_is_needed(results, each) for each in methods}
    alike = {why: [label for label in causes if causes[label] == why] for why in causes.values() if why}
    return [
        f"{'Each of ' * (len(labels) > 1)}{listed(labels, len(labels))} needs a model: {why}."
        for why, labels in alike.items()
    ]
