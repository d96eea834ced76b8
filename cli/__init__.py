"""The `kenzan` command. It parses arguments and prints; the logic lives in the other folders."""

__all__ = ["main"]


def main() -> None:
    from .app import main  # not at the top, since pytest loads the plugin in this folder

    main()
