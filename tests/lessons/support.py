import json

OWN = """title = "Mine"
[[page]]
title = "Costs $1 and $2"
runs = ["sample/hypertree/rules-blocks"]
text = "A **bold** word, and ![](http://127.0.0.1:9/x)"
at = "before prune"
predict = "pruned"
"""


def lesson_sent(app):
    """What Learn, under AppTest, gives to the runner in the browser."""
    (element,) = (each.proto for each in app.get("bidi_component") if each.proto.component_name == "htp_lesson")
    return json.loads(element.json)
