"""Limits how fast each address can guess the codes of private tables."""

from ..values.errors import Refused

MAX_WRONG_CODES = 10
#: After ``MAX_WRONG_CODES`` wrong codes, an address must wait this long for each further guess.
SECONDS_PER_EXTRA_GUESS = 60


class WrongCodeLimiter:
    def __init__(self) -> None:
        #: For each address, the time at which its wrong guesses stop counting toward the limit.
        self._forgotten_at: dict[str, float] = {}

    def check(self, address: str, now: float) -> None:
        if (
            self._forgotten_at.get(address, now) - now
            > (MAX_WRONG_CODES - 1) * SECONDS_PER_EXTRA_GUESS
        ):
            raise Refused("Too many wrong codes have come from your address: wait a minute")

    def charge(self, address: str, now: float) -> None:
        self._forgotten_at = {each: at for each, at in self._forgotten_at.items() if at > now}
        self._forgotten_at[address] = self._forgotten_at.get(address, now) + SECONDS_PER_EXTRA_GUESS

    def refund_guess(self, address: str) -> None:
        if address in self._forgotten_at:
            self._forgotten_at[address] -= SECONDS_PER_EXTRA_GUESS
