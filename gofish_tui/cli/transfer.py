"""``gofish transfer``."""

import asyncio
from argparse import Namespace

from gofish_tui.storage import files
from gofish_tui.tables.values.errors import Refused

from . import cluster
from .serve import prepare_process


def run(args: Namespace) -> None:
    if not args.database:
        raise Refused("transfer needs --database URL, or GOFISH_DATABASE")
    prepare_process()
    cluster.require_psycopg()
    from gofish_tui.storage.postgres.transfer import transfer

    path = args.file or files.data_folder() / files.SERVER_DATABASE
    key = cluster.read_host_key(path.parent / files.HOST_KEY)
    totals = asyncio.run(
        transfer(path, args.database, {cluster.HOST_KEY_SECRET_NAME: key} if key else {})
    )
    print(f"Transferred {path}, with {'its' if key else 'no'} host key.")
    for name, count in totals.items():
        print(f"  {name.replace('_', ' ')}: {count:,}")
