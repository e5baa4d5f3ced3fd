"""A bare page that holds the player and `inspection.js`, so that many runs can be shown without loading it again."""

import json
from pathlib import Path

from htp_core.ui import references
from htp_core.views import bundle
from htp_core.views.payload import player_data

PROJECTOR = {"width": 1366, "height": 690}
PHONE = {"width": 390, "height": 640}
"""Each is what the app's menu and heading leave of the screen."""
LOW_STAGE = ".player .pane .stage { flex: none; height: 220px; }"
"""The least that a phone leaves for the picture, beside a question."""
_PAGE = '<!doctype html><meta name="viewport" content="width=device-width"><body style="font-family: sans-serif"><main>'


def prepare(tab, size=PROJECTOR, style=""):
    tab.set_viewport_size(size)
    tab.set_content(_PAGE)
    inspection = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    styles = f"const playerStyles = {json.dumps(bundle.styles() + style)};"
    tab.add_script_tag(content=f"(() => {{\n{bundle.script()}\n{styles}\n{inspection}\n}})();")


def payload(*runs):
    """Runs, or references to them."""
    return json.dumps(player_data([references.load(run) if isinstance(run, str) else run for run in runs]))


def mount(tab, *runs, step=0, **host):
    """The page's `player` is then the player. Its `picks` and `forks` hold what it has sent."""
    tab.evaluate(
        """async ([json, host, step]) => {
            Object.assign(window, { picks: [], forks: [] });
            const sinks = { onPick: (target) => picks.push(target), onFork: (pane, question) => forks.push(question) };
            window.player = await mountRuns(json, { ...host, ...sinks });
            player.go(step);
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        }""",
        [payload(*runs), host, step],
    )
