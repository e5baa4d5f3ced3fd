"""What `--dry-run` prints."""

from htp_core.cli.terminal import say, say_json, say_table
from htp_core.experiments.estimate import Amounts, Estimate
from htp_core.experiments.ranges import dollars_text, range_text
from htp_core.models.choice import MODEL_CALLS, ModelChoice
from htp_core.models.prices import in_dollars
from htp_core.phrases import counted


def say_estimate(estimate: Estimate, as_json: bool, budget: float | None, flags: ModelChoice) -> None:
    if as_json:
        say_json(estimate.fields())
        return
    has_tokens = bool(estimate.paid)
    has_dollars = has_tokens and bool(estimate.prices)

    def cells(amounts: Amounts, is_model: bool) -> list[str]:
        paid = [range_text(amounts.input_tokens), range_text(amounts.output_tokens), dollars_text(amounts.dollars)]
        return [range_text(amounts.calls), *(paid if is_model else ["none"] * 3)[: 2 * has_tokens + has_dollars]]

    rows = []
    for part in estimate.parts:
        who = part.answered_by + f" (for {part.model})" * (part.answered_by != part.model)
        rows.append([part.setting, who, f"{part.runs - part.finished:,}", *cells(part.amounts, part.is_model)])
    left = estimate.runs - estimate.finished
    if len(rows) > 1:
        whom = "the models" * (0 < len(estimate.paid) < len(rows))
        rows.append(["In all", whom, f"{left:,}", *cells(estimate.total, has_tokens)])
    done = f" Finished already, and so free: {estimate.finished:,}." * bool(estimate.finished)
    say(f"Dry run: nothing was asked or written. The batch has {counted(estimate.runs, 'run')}.{done}\n")
    columns = ["Setting", "Answered by", "Runs", "Calls", *["Tokens in", "Tokens out"] * has_tokens]
    say_table([*columns, *["Dollars"] * has_dollars], rows)
    say()
    say(
        "\n".join(
            [
                *estimate.assumptions,
                "A run that is begun but not finished is counted whole.",
                *_advice(estimate, budget, flags),
            ]
        )
    )


def _advice(estimate: Estimate, budget: float | None, flags: ModelChoice) -> list[str]:
    if not estimate.paid:
        return ["No model is asked, so it costs nothing."]
    said, dollars = [] if estimate.prices else ["For dollars, add --prices IN OUT."], estimate.total.dollars
    if budget is not None and dollars and dollars.high > budget:
        said.append(f"The budget of {in_dollars(budget)} may stop it before its end.")
    limit = MODEL_CALLS if flags.max_calls is None else flags.max_calls
    if any(part.amounts.calls.high > limit * (part.runs - part.finished) for part in estimate.paid):
        said.append(
            f"A run pauses after {counted(limit, 'call')} (--max-calls). The figures are for runs to their end."
        )
    return said
