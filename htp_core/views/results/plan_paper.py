"""The paper's tables for a page, with the chosen results beside them as the tab's chart selects them."""

from htp_core.analysis import beside_paper
from htp_core.analysis.beside_paper import BesidePaper, by_answerer, can_stand_beside, methods_of
from htp_core.analysis.methods import with_options
from htp_core.analysis.published.hypertree import TRAVEL
from htp_core.methods.settings import every_variant
from htp_core.views.results.plan_choice import PlanChoice


def table_1(choice: PlanChoice) -> BesidePaper:
    """The other benchmarks' columns hold the same answerer's runs, from the same place and on the same terms."""
    results = choice.results
    if not can_stand_beside(results):
        return beside_paper.table_1([])
    sets = by_answerer([results, *choice.elsewhere], chosen=results)[0]
    selections = [methods_of(each, choice.beam if each is results else None, choice.only_common) for each in sets]
    return beside_paper.table_1([selections])


def tables_4_to_6(choice: PlanChoice) -> BesidePaper | None:
    if choice.results.domain != TRAVEL:
        return None
    return beside_paper.tables_4_to_6([choice.results], choice.beam, choice.only_common)


def table_7(choice: PlanChoice) -> BesidePaper | None:
    results = choice.results
    if results.domain != TRAVEL:
        return None
    ours = [choice.select(with_options(results, every_variant()))] if can_stand_beside(results) else []
    return beside_paper.table_7(ours)
