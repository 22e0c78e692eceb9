"""Whether this terminal takes UTF-8, by the locale that the player has set."""

import locale
import os
import sys


def is_utf8() -> bool:
    if sys.platform == "win32":  # a console always does, but a pipe or file has a code page
        return sys.stdout.encoding == "utf-8"
    return locale.getencoding().lower().replace("-", "") == "utf8" and not _was_c_locale()


def _was_c_locale() -> bool:
    """Python turns the C locale into a UTF-8 one, by setting LC_CTYPE as it starts (PEP 538)."""
    if os.environ.get("LC_ALL") or "LC_CTYPE" not in os.environ or os.environ.get("PYTHONUTF8"):
        return False
    if sys.version_info < (3, 15):  # until then, only the C locale turns UTF-8 mode on unasked
        return bool(sys.flags.utf8_mode)
    try:
        import ctypes
    except ImportError:  # some builds lack it
        return False
    read_option = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_char_p)
    return bool(read_option(("PyConfig_Get", ctypes.pythonapi))(b"coerce_c_locale"))
