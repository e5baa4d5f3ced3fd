"""The methods that plan a task. A new one is a folder or a file, and a line in `METHODS`."""

from typing import TYPE_CHECKING

from htp_core.registry import Registry

if TYPE_CHECKING:
    from htp_core.methods.method import Method

METHODS: Registry[type["Method"]] = Registry(
    "method",
    {
        "htp": "htp_core.methods.htp.method:HyperTreePlanning",
        "cot": "htp_core.methods.cot:ChainOfThought",
        "one-shot": "htp_core.methods.one_shot:OneShot",
        "tot": "htp_core.methods.tot:TreeOfThoughts",
        "rap": "htp_core.methods.rap:Rap",
        "lats": "htp_core.methods.lats:Lats",
        "hiar-icl": "htp_core.methods.hiar_icl:HiarIcl",
        "evoagent": "htp_core.methods.evoagent:EvoAgent",
        "mtp": "htp_core.methods.mtp:Mtp",
        "react": "htp_core.methods.react:React",
        "outline": "htp_core.methods.pasted:PastedOutline",
        "zero-shot": "htp_core.methods.imported:ZeroShot",
        "five-shot": "htp_core.methods.imported:FiveShot",
        "htp-authors": "htp_core.methods.imported:AuthorsHtp",
        "unstated": "htp_core.methods.imported:Unstated",
    },
)
