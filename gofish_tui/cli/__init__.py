"""The ``gofish`` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gofish_tui.engine import RecordError
from gofish_tui.options import HelpWanted
from gofish_tui.tables.errors import Refused

from .arguments import make_parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Or Python would complain again, flushing on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run(argv: Sequence[str] | None) -> int:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        args = make_parser().parse_args(argv)
        import_module(f"{__name__}.{args.command or 'play'}").run(args)
    except HelpWanted as text:
        print(text, end="")
    except (Refused, RecordError) as error:
        print(f"gofish: {error}", file=sys.stderr)
        return 2
    return 0
