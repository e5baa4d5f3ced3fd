"""HyperTree Planning. These are the names that a domain's guidance, rule-based answers and menus build on."""

from htp_core.methods.htp.excerpts import OUTLINE_CHARACTERS, latest, outline_around
from htp_core.methods.htp.guidance import (
    Assignment,
    Blame,
    Example,
    Guidance,
    Judgement,
    Menus,
    Proposal,
    Refinement,
    RuleBased,
    Solution,
    Work,
)
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.notation import NotationError, parse_library
from htp_core.methods.htp.patterns import label_key
from htp_core.methods.htp.structure import ROOT, Hyperchain
