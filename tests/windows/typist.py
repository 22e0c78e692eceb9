"""``typist.py PID TEXT...`` types into that process's console, with a gap after each text.

It is a process of its own, since a process can be attached to only one console.
"""

import ctypes
import msvcrt
import signal
import sys
import time
from ctypes import wintypes

from textual.drivers.win32 import INPUT_RECORD

KEY_EVENT = 1
#: Longer than Textual's own parser waits for the rest of a sequence.
ADMISSION_INTERVAL_SECONDS = 0.4

kernel = ctypes.WinDLL("kernel32")


def press(console, text):
    records = (INPUT_RECORD * len(text))()
    for record, character in zip(records, text, strict=True):
        record.EventType, key = KEY_EVENT, record.Event.KeyEvent
        key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = True, 1, character
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno()))
    assert kernel.WriteConsoleInputW(handle, records, len(text), ctypes.byref(wintypes.DWORD()))


if __name__ == "__main__":
    kernel.FreeConsole()
    assert kernel.AttachConsole(int(sys.argv[1]))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with open("CONIN$", "r+b", buffering=0) as console:  # noqa: PTH123
        for text in sys.argv[2:]:
            press(console, text)
            time.sleep(ADMISSION_INTERVAL_SECONDS)
