"""The ``gofish`` command. Each subcommand imports what it needs only when it runs."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gofish_tui.engine import RecordError
from gofish_tui.options import HelpWanted
from gofish_tui.tables.values.errors import Refused

from .arguments import make_parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Point stdout at the null device, so that Python's final flush does not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _run(argv: Sequence[str] | None) -> int:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        words = list(sys.argv[1:] if argv is None else argv)
        args = make_parser(only_play=words[:1] in ([], ["play"])).parse_args(words)
        module = "play" if args.command in (None, "daily", "ladder") else args.command
        if module == "play":
            gc.disable()  # re-enabled once the game is on screen: see pause_gc_during_startup
        import_module(f"{__name__}.{module}").run(args)
    except HelpWanted as text:
        print(text, end="")
    except (Refused, RecordError) as error:
        print(f"gofish: {error}", file=sys.stderr)
        return 2
    return 0
