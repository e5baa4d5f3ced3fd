"""The paper's tables for a page, with the chosen results beside them."""

from htp_core.analysis import beside_paper
from htp_core.analysis.beside_paper import BesidePaper, by_answerer, can_stand_beside
from htp_core.analysis.published.hypertree import TRAVEL, has_figures
from htp_core.views.results.plan_choice import PlanChoice


def table_1(choice: PlanChoice) -> BesidePaper | None:
    """The other benchmarks' columns hold the same answerer's runs, from the same place and on the same terms."""
    results = choice.results
    if not has_figures(results.domain):
        return None
    ours = by_answerer([results, *choice.elsewhere], chosen=results)[:1] if can_stand_beside(results) else []
    return beside_paper.table_1(ours, choice.beam, choice.only_common)


def tables_4_to_6(choice: PlanChoice) -> BesidePaper | None:
    if choice.results.domain != TRAVEL:
        return None
    return beside_paper.tables_4_to_6([choice.results], choice.beam, choice.only_common)


def table_7(choice: PlanChoice) -> BesidePaper | None:
    if choice.results.domain != TRAVEL:
        return None
    return beside_paper.table_7([choice.results], choice.beam, choice.only_common)
