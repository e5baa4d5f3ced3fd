"""How often the model-written samples fall inside the ranges of `--dry-run`. docs/models.md quotes the result."""

from statistics import median

from htp_core.experiments.estimate import estimate
from htp_core.experiments.ranges import whole
from htp_core.locations import SAMPLES
from htp_core.runs import load_run
from htp_core.runs.events.common import Who
from htp_core.runs.reading import find_runs


def main() -> None:
    runs = {run.header.id: run for run in map(load_run, find_runs(SAMPLES))}.values()
    found: dict[tuple[str, str], list[tuple[int, int, int]]] = {}
    for run in runs:
        header = run.header
        if header.answerer.kind == "rules" or header.parent or header.imported or not run.api_calls:
            continue
        guess = estimate([header.anew(answerer=Who(kind="model", name="any"))], None)
        way = "rehearsed by rules" if guess.parts[0].rehearsed else "from the method's bounds"
        for name, real, counts in (
            ("calls", run.api_calls, guess.total.calls),
            ("tokens in", run.input_tokens, guess.total.input_tokens),
            ("tokens out", run.output_tokens, guess.total.output_tokens),
        ):
            low, high = whole(counts)
            for group in ("all", way) if real is not None else ():
                found.setdefault((name, group), []).append((low, real or 0, high))
    for (name, group), each in sorted(found.items()):
        below, above = sum(real < low for low, real, _ in each), sum(real > high for _, real, high in each)
        widths = [high / max(low, 1) for low, _, high in each]
        print(
            f"{name}, {group}: {len(each) - below - above} of {len(each)} inside, {below} below, {above} above. "
            f"The high end is a median {median(widths):.0f} times the low end, and at most {max(widths):.0f}."
        )


if __name__ == "__main__":
    main()
