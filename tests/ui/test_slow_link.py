"""What follows a move is shown a little faster, to win back the time that a slow link takes."""

import pytest

from gofish_tui.ui.table_kit.playback import DURATION_FACTOR_BY_SPEED
from tests.support.decks import stacked
from tests.ui.test_receipts import answers


@pytest.mark.parametrize(("lag", "seconds_won"), [(0.01, 0), (0.3, 0.3), (20, 0.6)])
async def test_the_lag_is_won_back_and_no_more(play, deal, session, clock, lag, seconds_won):
    clock.stop()
    player = await play(await deal(stacked("2345678", "2456789"), None, "easy"))
    session.override(speed="normal")
    clock.skip(lag)
    await player.type("".join(answers(player)))
    await player.type("3")
    won = 0
    for _ in range(500):
        won += 0.01 * (DURATION_FACTOR_BY_SPEED["normal"] / player.app.screen.tempo().pace - 1)
        clock.skip(0.01)
    assert won == pytest.approx(seconds_won, abs=0.01)
