"""State a puzzle once, solve it in independent ways, and check that they agree.

The layers are installed inside this package. It stands above them all and loads none of them.
"""

from importlib import import_module

from . import display


def __getattr__(name: str) -> str:
    if name == "__version__":  # read on demand, since that takes longer than this import
        return import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


display.draw_with(lambda *shown: import_module(".view.notebook", __name__).mime_bundle(*shown))
