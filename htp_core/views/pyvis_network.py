"""A pyvis network that can be saved under any locale."""

import webbrowser
from pathlib import Path

from pyvis.network import Network


class Utf8Network(Network):  # type: ignore[misc]
    def write_html(self, name: str, local: bool = True, notebook: bool = False, open_browser: bool = False) -> None:
        """pyvis writes in the locale's encoding, which on Windows lacks characters of the script that it inlines."""
        if self.cdn_resources == "local":  # nothing is inlined, and pyvis copies its scripts beside the page
            super().write_html(name, local, notebook, open_browser)
            return
        Path(name).write_text(self.generate_html(name, notebook=notebook), encoding="utf-8")
        if open_browser:
            webbrowser.open(name)
