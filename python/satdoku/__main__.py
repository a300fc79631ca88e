"""The `satdoku` command, also run as `python -m satdoku`."""

import signal
import sys

from ._native import command


def main() -> int:
    """Run the command line, and return its exit status."""
    # Python's handler would only take note of Ctrl-C, and leave the command running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["satdoku", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
