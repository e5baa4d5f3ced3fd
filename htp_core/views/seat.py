"""A waiting question in the words of the picture beside it, for whoever answers by hand."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from htp_core.domains import DOMAINS
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Paused, Run
from htp_core.runs.events.episodes import AttemptFailed, Planned
from htp_core.runs.events.pictures import BlocksFrame, BlocksPicture
from htp_core.runs.events.planning import Rooted
from htp_core.views.hypertree.outline import final_outline
from htp_core.views.hypertree.story import builder_of
from htp_core.worlds import WORLDS


def domain_title(name: str) -> str:
    known = DOMAINS.get(name) or WORLDS.get(name)
    return known.title if known else name


def heading(run: Run, paused: Paused) -> str:
    """Two hyperchains may ask the same thing, so the question says which one it is about."""
    names, chain = _chain_names(run), (paused.question.focus or {}).get("chain")
    within = f" ({names[chain]})" if len(names) > 1 and chain in names else ""
    return f"Question {paused.number}{within}: {paused.question.title}"


def _option_names(run: Run, paused: Paused) -> dict[str, str]:
    """A prompt numbers the candidates in their order of creation, and the picture has letters for them."""
    if paused.question.kind not in ("prune", "decide"):
        return {}
    return {f"{number}.": f"{name.split()[-1]}:" for number, name in enumerate(_chain_names(run).values(), 1)}


def option_namer(run: Run, paused: Paused) -> Callable[[str], str]:
    names = _option_names(run, paused)

    def shown(option: str) -> str:
        first, space, rest = option.partition(" ")
        return f"{names.get(first, first)}{space}{rest}"

    return shown


def fresh_failure(run: Run) -> AttemptFailed | None:
    """That of the last plan, if it failed."""
    latest = next((event for event in reversed(run.events) if isinstance(event, Planned | AttemptFailed)), None)
    return latest if isinstance(latest, AttemptFailed) else None


def table_top(run: Run, paused: Paused, picks: Sequence[str]) -> BlocksFrame | None:
    """For a question on blocks: how they stand after the actions so far, and those just clicked."""
    domain = DOMAINS.get(run.header.task.domain)
    if paused.question.kind != "solve" or not (domain and domain.draws_steps):
        return None
    node = (paused.question.focus or {}).get("node")
    done = [line.label for line in takewhile(lambda line: line.node != node, final_outline(run)) if line.is_step]
    picture = domain.check(run.header.task, "\n".join([*done, *picks])).picture
    return picture.frames[-1] if isinstance(picture, BlocksPicture) else None


def _chain_names(run: Run) -> dict[int, str]:
    if not run.last(Rooted) or not isinstance(run.header.settings, PlanSettings):
        return {}
    builder = builder_of(run)
    noun = "hyperchain" if builder.divides else "path"
    return {chain: f"{noun} {builder.growth.chains[chain].name}" for chain in sorted(builder.growth.live)}
