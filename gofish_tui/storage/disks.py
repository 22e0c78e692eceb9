"""Detects whether a folder is on a network file system."""

from pathlib import Path

import psutil

#: File systems that cannot reliably give SQLite's write-ahead log the shared memory and locks that
#: it needs.
_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afp", "afs", "webdav", "9p", "fuse.sshfs")


def network_file_system(folder: Path) -> str:
    """Return the type of the folder's file system, or "" if it is local or unknown."""
    try:
        folder = folder.resolve()
        mounts = psutil.disk_partitions(all=True)
    except OSError:
        return ""
    # If two file systems share a mount point, the later one hides the earlier.
    kinds = {Path(mount.mountpoint): mount.fstype for mount in mounts}
    kind = next((kinds[each] for each in (folder, *folder.parents) if each in kinds), "")
    return kind if kind.startswith(_NETWORK_FILE_SYSTEMS) else ""
