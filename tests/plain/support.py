"""Line mode in this process, with typed lines in and its sentences out."""

import asyncio

from gofish_tui.plain.line_mode import LineMode
from tests.support.tables import until


class Script:
    def __init__(self, *lines):
        self.lines, self.said = list(lines), []

    async def read_line(self):
        return self.lines.pop(0) if self.lines else None

    def write_line(self, line):
        self.said.append(line)


async def told(session, link, *lines, **start):
    script = Script(*lines)
    await LineMode(session, script).run(link, **start)
    return "\n".join(script.said)


class Typist:
    """Someone in line mode who waits for what they are told."""

    def __init__(self, session, link=None):
        self.session, self.text = session, ""
        self._lines, self._heard = asyncio.Queue(), 0
        self.task = asyncio.create_task(LineMode(session, self).run(link))

    async def read_line(self):
        return await self._lines.get()

    def write_line(self, line):
        self.text += f"{line}\n"

    async def hears(self, words):
        """After whatever was last heard."""
        await until(
            lambda: words in self.text[self._heard :] or self.task.done(), lambda: self.text
        )
        if self.task.done():
            self.task.result()
        self._heard = self.text.index(words, self._heard) + len(words)

    async def types(self, line, answer=""):
        self._lines.put_nowait(line)
        await self.hears(answer)
