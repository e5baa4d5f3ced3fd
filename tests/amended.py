"""A user's own plan in Markdown, and a scripted model that amends it."""

import json
import re
from functools import cache

from htp_core.domains.custom import custom_task
from htp_core.experiments import launch
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.runs import Run, engine, new_header
from htp_core.runs.replay import drive
from htp_core.views.hypertree.outline import final_outline
from tests.fake_server import FakeServer

QUERY = "Plan the launch of our weekend pottery course. It has room for 12 people."
LIBRARY = "[Plan] -> [Pricing][Venue][Publicity]\n[Pricing] -> [set the price][offer a discount]\n"
WISH = "Price it at $179"
PLAN = """# Launch plan

## Pricing
1. Sell a seat at **$145**, with clay and firing included.
2. Two friends pay $145 * 2 = $290, less *10%*.

| Ticket | Seats | Price |
|---|---|---|
| Standard | 10 | $145 |
| Student | 2 | $95 |

## Venue
- Book the old dairy for both days.
  - Ask for the key on Friday.
  - Check the `kiln-2` timer.
- Borrow six wheels from the college.
- Lay sheets on the floor.

## Publicity
- Post the flyer ![flyer](https://example.com/flyer.png) and [the form](https://example.com/form).
- Put <b>Book now</b> at its top.

Open the doors at nine.
Close them at five."""


def respond(request):
    """It takes the last price that it is told of."""
    prompt = request.prompt
    price = (re.findall(r"Price it at \$(\d+)", prompt) or ["145"])[0]
    if '"also"' in prompt:
        return json.dumps({"also": []})
    if '"steps"' in prompt:
        steps = {"1": [f"Charge ${price} a seat", "Write it down"], "2": ["Take 10% off for pairs"]}
        return json.dumps({"steps": steps, "result": [f"A seat costs ${price}"]})
    return "Final plan:\n" * ("Final plan:" in prompt) + PLAN.replace("145", price).replace("290", str(2 * int(price)))


def choice_of(server):
    return ModelChoice("scripted", server.url, "no key")


def planned(server, method="htp"):
    choice = choice_of(server)
    header = new_header(custom_task(QUERY, LIBRARY), PlanSettings(method=method), choice.who)
    return drive(Run(header, ()), engine, choice.answerer()).run


def amended(server, parent, node, say=WISH):
    choice = choice_of(server)
    return drive(launch.amended(parent, node, say, choice, choice.who), engine, choice.answerer()).run


def node_of(run, label):
    return next(line.node for line in final_outline(run) if line.label == label)


@cache
def original_and_amendment():
    with FakeServer(respond) as server:
        original = planned(server)
        return original, amended(server, original, node_of(original, "Pricing"))
