import os
import subprocess
import sys

from htp_core.locations import SAMPLES
from tests.browser import ROOT


def test_a_network_is_saved_as_utf8_under_any_locale(tmp_path):
    code = "import sys, htp_core; htp_core.to_pyvis(sys.argv[1]).write_html('tree.html')"
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", code, SAMPLES / "hypertree/claude-trip-2.jsonl.gz"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | ascii_only, check=True)
    page = (tmp_path / "tree.html").read_text(encoding="utf-8")
    assert 'charset="utf-8"' in page and not page.isascii()
