"""Many runs at once. All that a batch knows is in its run files, so running it again finishes it."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from htp_core.errors import InputError, RunStopped
from htp_core.experiments import launch
from htp_core.experiments.summary import Summary, summarize, summarize_error
from htp_core.models.choice import ModelChoice
from htp_core.runs import Header, Run, Unavailable, load_run
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered
from htp_core.runs.folders import locate
from htp_core.runs.replay import Outcome
from htp_core.runs.sandbox import BrokenTemplate
from htp_core.runs.split import name_of

MODEL_WORKERS = 4
_WAKE_SECONDS = 0.25
"""On Windows, Ctrl-C gets through only between waits."""


@dataclass(frozen=True)
class Progress:
    """Runs that have ended, and the new calls and tokens so far. Tokens that a server did not report are not in it."""

    runs: int = 0
    calls: int = 0
    tokens: int = 0


class _Meter:
    def __init__(self, report: Callable[[Progress], None] | None = None) -> None:
        self.total = Progress()
        self._report = report
        self._lock = threading.Lock()

    def add(self, runs: int, calls: int, tokens: int) -> None:
        with self._lock:
            self.total = Progress(self.total.runs + runs, self.total.calls + calls, self.total.tokens + tokens)
            if self._report:
                self._report(self.total)

    def listen(self, event: Event) -> None:
        if isinstance(event, Answered):
            self.add(0, 1, (event.input_tokens or 0) + (event.output_tokens or 0))


def run_batch(
    headers: Sequence[Header],
    folder: Path,
    choices: ModelChoice | Sequence[ModelChoice],
    workers: int | None = None,
    executor: Executor | None = None,
    stop: threading.Event | None = None,
    report: Callable[[Progress], None] | None = None,
) -> Generator[Summary, None, None]:
    """The summary of each run, in the order of the headers. After a stop, runs that were not begun have none.

    Each run gets the choice that its header names. It runs on threads, or on `executor`, whose workers may be other
    processes that see the same folder.
    """
    choices = [choices] if isinstance(choices, ModelChoice) else choices
    # Threads do not speed up rules, which only compute.
    workers = workers or (MODEL_WORKERS if any(map(launch.models_of, headers)) else 1)
    stop, meter = stop or threading.Event(), _Meter(report)
    launch.check_folder(folder)
    for each in choices:
        each.answerer()  # a missing key is one message, and not one a run
    paths = locate(headers, folder)

    with ThreadPoolExecutor(workers) as threads:

        def submit(header: Header, path: Path) -> Future[tuple[Summary, Progress]]:
            choice = choice_for(header, choices)
            if executor:
                return executor.submit(_work_elsewhere, header, path.absolute(), choice)
            return threads.submit(lambda: (_work(header, path, choice, stop, meter), Progress()))

        running: dict[Future[tuple[Summary, Progress]], int] = {}
        ended: dict[int, Summary] = {}
        begun = told = 0
        try:
            while True:
                while len(running) < workers and begun < len(headers) and not stop.is_set():
                    running[submit(headers[begun], paths[begun])] = begun
                    begun += 1
                while told in ended:
                    yield ended.pop(told)
                    told += 1
                if not running:
                    return
                for future in wait(running, _WAKE_SECONDS, FIRST_COMPLETED).done:
                    index = running.pop(future)
                    ended[index], spent = _result(future, headers[index])
                    meter.add(1, spent.calls, spent.tokens)
                    if ended[index].unavailable:
                        stop.set()
        except BaseException:
            stop.set()  # calls under way are still recorded; no new one starts
            raise


def choice_for(header: Header, choices: Sequence[ModelChoice]) -> ModelChoice:
    """A strategy that asks nobody is rule-based, whoever was chosen."""
    return next((each for each in choices if each.model == name_of(header.answerer)), ModelChoice())


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of a Dask scheduler, and how many runs its workers take at once."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("Dask is not installed. Install HTP Explorer with its extra: htp-explorer[dask].") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}.") from error
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        yield client.get_executor(pure=False), max(threads, 1)  # type: ignore[no-untyped-call]


def _work(header: Header, path: Path, choice: ModelChoice, stop: threading.Event | None, meter: _Meter) -> Summary:
    try:
        outcome = launch.start(header, path, choice, stop, meter.listen)
    except RunStopped as error:
        outcome = Outcome(_as_far_as_it_got(header, path), None, str(error), isinstance(error, Unavailable))
    except Exception as error:  # one task's fault, or ours on one task, must not cost the others
        if isinstance(error, BrokenTemplate) and stop:  # they would all pay to reach it
            stop.set()
        return summarize_error(_as_far_as_it_got(header, path), error)
    if outcome.unavailable and stop:
        stop.set()
    return summarize(outcome)


def _work_elsewhere(header: Header, path: Path, choice: ModelChoice) -> tuple[Summary, Progress]:
    """No key travels from the environment: a worker uses its own, and only on the server that the header names."""
    meter = _Meter()
    pinned = replace(choice, base_url=choice.base_url or header.answerer.server)
    if not choice.base_url and choice.environment_key == "typed-address":
        pinned = replace(pinned, environment_key="own-server")
    return _work(header, path, pinned, None, meter), meter.total


def _result(future: Future[tuple[Summary, Progress]], header: Header) -> tuple[Summary, Progress]:
    try:
        return future.result()
    except Exception as error:  # such as a worker that died
        return summarize_error(Run(header, ()), error), Progress()


def _as_far_as_it_got(header: Header, path: Path) -> Run:
    with suppress(InputError):
        return load_run(path)
    return Run(header, ())
