"""The methods that only imported runs have. They name a run, and cannot make one."""

from htp_core.methods.method import LAST_LINES, Method, Pseudocode


class Unstated(Method):
    label = "Method not stated"
    about = "the file does not say"
    board = "hypertree"
    runnable = False


class ZeroShot(Unstated):
    label = "Zero-shot"
    about = "one reply, with no example"


class FiveShot(Unstated):
    label = "Five-shot"
    about = "one reply, after five examples"


class AuthorsHtp(Unstated):
    label = "HTP (its authors' code)"
    about = "as the paper's authors ran it"
    divides = True

    def pseudocode(self) -> Pseudocode:
        outline = [("root", "Start from the task"), ("expand", "Divide it as the working's headings do")]
        return [*outline, ("guide", "Work out each part"), *LAST_LINES]
