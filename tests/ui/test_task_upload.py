import json

from tests.domains.test_blocksworld_files import QUERY
from tests.ui.support import labelled, opened, ran, said


def test_an_upload_offers_its_sound_tasks_and_names_the_others(runs):
    rows = json.dumps([{"query": "Nothing."}, {"query": QUERY}]).encode()
    app = ran(labelled(opened("New_run").segmented_control, "Task").set_value("From a file"))
    app = ran(app.file_uploader[0].set_value(("tasks.json", rows, "text/plain")))

    assert labelled(app.selectbox, "Task in the file").options == ["2 (2 blocks)"]
    assert "found no starting state" in said(app.caption) and not app.error
