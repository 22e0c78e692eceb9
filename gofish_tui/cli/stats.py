"""``gofish stats``."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from gofish_tui.storage import files
from gofish_tui.storage.sqlite_store import SqliteStore
from gofish_tui.words.stats import stats_json, stats_lines


def run(args: Namespace) -> None:
    with closing(SqliteStore(files.data_folder() / files.LOCAL_DATABASE)) as store:
        players = [standing.player for standing in store.standings(None, sys.maxsize)]
        if args.json:
            print(json.dumps(stats_json(store, players)))
        else:
            print("\n".join(stats_lines(store, players)))
