"""The figures that results are given in: their columns, their headings and how they are written."""

CALLS, FAILED, SOLVED, TOKENS = "api_calls", "failed_attempts", "success", "answer_tokens"
INPUT_TOKENS, OUTPUT_TOKENS, SECONDS, DOLLARS = "input_tokens", "output_tokens", "seconds", "dollars"
ALL_TOKENS, CHECKS = "all_tokens", "checks"
ON_UNSEEN, ON_PRIORS, PATH_LENGTH = "share_on_unseen", "share_on_priors", "path_length"

SHARES = (SOLVED, ON_UNSEEN, ON_PRIORS)
SPENDING = (CALLS, INPUT_TOKENS, OUTPUT_TOKENS, SECONDS, DOLLARS)
CAUSES = {"failed_assumed": "Assumed", "failed_known": "Known", "failed_location": "Location", "failed_pddl": "PDDL"}
NO_CAUSE = "failed_unexplained"

HEADINGS = {
    SOLVED: "Solved",
    CALLS: "Calls",
    FAILED: "Failed attempts",
    "attempts": "Attempts",
    "steps": "Steps",
    TOKENS: "Output tokens",
    INPUT_TOKENS: "Input tokens",
    OUTPUT_TOKENS: "Output tokens",
    ALL_TOKENS: "Tokens",
    CHECKS: "Checks",
    SECONDS: "Seconds",
    DOLLARS: "Dollars",
    ON_UNSEEN: "Plans on unseen",
    ON_PRIORS: "Plans on priors",
    "mismatches": "Mismatches",
    **CAUSES,
    NO_CAUSE: "Unknown",
}


def form_of(column: str) -> str:
    """The format of a figure that stands with its interval."""
    return ".0%" if column in SHARES else ",.0f" if column in (TOKENS, ALL_TOKENS) else ".2f"


def amount_text(value: float, column: str) -> str:
    """A mean that stands alone."""
    return "$" * (column == DOLLARS) + f"{value:{amount_form(column)}}"


def amount_form(column: str) -> str:
    return ",.4f" if column == DOLLARS else ",.1f" if column in (CALLS, SECONDS, CHECKS) else ",.0f"
