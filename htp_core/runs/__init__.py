"""A run is a log of answered questions. These are the names that methods, domains, worlds and views build on."""

from htp_core.runs.calls import Calls
from htp_core.runs.header import Header, Task
from htp_core.runs.kinds import Cell, Kind, Row, S, engine, new_header
from htp_core.runs.prompts import LIBRARY, Edits, edited, prompt_files, render, wording_of
from htp_core.runs.questions import (
    Answerer,
    Blank,
    Form,
    Menu,
    Question,
    Unavailable,
    Unreadable,
    fingerprint,
    pick_some,
)
from htp_core.runs.reading import SUFFIXES, load_run, parse_run
from htp_core.runs.replies import Confidence, Reply, describe, holds_whole_json, read_json, to_json
from htp_core.runs.run import Run
from htp_core.runs.session import GaveUp, NoReadableReply, Paused, Session, problem_with
from htp_core.runs.settings import KINDS, Options, Settings
