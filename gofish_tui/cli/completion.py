"""``gofish completion``. The script holds every option, so Tab never has to start Python."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import shtab

from .arguments import make_parser


def run(args: Namespace) -> None:
    parser = make_parser()
    _complete_paths_as_files(parser)
    print(shtab.complete(parser, args.shell))


def _complete_paths_as_files(parser: ArgumentParser) -> None:
    for action in parser._actions:  # argparse has no public way to list a parser's actions
        if action.type is Path:
            vars(action)["complete"] = shtab.FILE
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                _complete_paths_as_files(command)
