"""The `kenzan` command. It parses arguments and prints; the logic lives in the other folders."""

__all__ = ["main"]


def main() -> None:
    # These are not at the top, since pytest loads the plugin in this folder.
    from .process import ending_quietly

    with ending_quietly():
        from .app import main

        main()
