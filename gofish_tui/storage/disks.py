"""Whether a folder is on another machine's disk."""

from pathlib import Path

import psutil

#: SQLite's write-ahead log needs shared memory and locks, which these do not provide reliably.
_NETWORK = ("nfs", "cifs", "smb", "afp", "afs", "webdav", "9p", "fuse.sshfs")


def network_file_system(folder: Path) -> str:
    """The kind that it is on, or empty if it is local or the system will not say."""
    try:
        folder = folder.resolve()
        mounts = psutil.disk_partitions(all=True)
    except OSError:
        return ""
    # Of two at one place, the later hides the earlier.
    kinds = {Path(mount.mountpoint): mount.fstype for mount in mounts}
    kind = next((kinds[each] for each in (folder, *folder.parents) if each in kinds), "")
    return kind if kind.startswith(_NETWORK) else ""
