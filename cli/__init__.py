"""The `kenzan` command. It parses arguments and prints; the logic lives in the other folders."""

import atexit
import gc

__all__ = ["main"]


def main() -> None:
    # Sweeping the many objects that imports make, now and at exit, is most of a short run.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    # These are not at the top, since pytest loads the plugin in this folder.
    from .process import ending_quietly

    with ending_quietly():
        from .app import main

        main()
