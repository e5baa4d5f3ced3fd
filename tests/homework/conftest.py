from tests.cli.conftest import htp

__all__ = ["htp"]
