"""How busy the server is."""

import time


class Load:
    """Tells when a server is too busy for animation. Nothing ticks: it measures when asked."""

    _WINDOW_SECONDS = 0.5
    _MOST_CPU = 0.35
    _REST_SECONDS = 10

    def __init__(self) -> None:
        self._since, self._cpu = time.monotonic(), time.process_time()
        self._rest_until = 0.0

    def allows_motion(self) -> bool:
        now = time.monotonic()
        if now - self._since >= self._WINDOW_SECONDS:
            cpu = time.process_time()
            if (cpu - self._cpu) / (now - self._since) > self._MOST_CPU:
                # For a while, or the load would return as soon as it had gone.
                self._rest_until = now + self._REST_SECONDS
            self._since, self._cpu = now, cpu
        return now >= self._rest_until
