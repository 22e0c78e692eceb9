import json
from pathlib import Path
from random import Random

import pytest
from gofish_tui.ui.art.themes import DECORATION
from gofish_tui.ui.widgets.painted import Painted
from rich.terminal_theme import TerminalTheme

from gofish_tui.storage import files
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.local import LocalSession
from gofish_tui.tables.settings import THEMES
from gofish_tui.tables.terms import HouseTerms
from gofish_tui.ui.art.look import Depth, style_of
from tests.support.decks import random_game
from tests.support.screens import playing
from tests.support.tables import finish, move, setup, visitor


async def test_a_set_up_that_cannot_be_played_says_why(session):
    async with playing(session) as player:
        await player.click("New game")
        await player.click(" 5 ")
        await player.click("Split")
        await player.press("enter")
        assert "Split is for 2 to 4 players, not 5" in player.text
        assert await session.unfinished() == []
        for words in ("Classic", " 3 ", "pairs", "expert", " 50 ", "Deal!"):
            await player.click(words, rows=[5] if words == "expert" else None)
        assert session.settings.setup == setup(
            "human,expert,medium", book_size=2, target=50, seed=None
        )


async def test_continue_and_discard(session):
    link = await session.open(setup(game="deluxe"))
    await move(link)
    await (await session.open(setup())).close()
    async with playing(session) as player:
        await player.press("g", "d")
        assert len(await session.unfinished()) == 2
        await player.press("d", "escape", "c")
        assert "Welcome back" in player.text and "You asked" in player.text
        assert player.app.screen.link.latest.views == link.latest.views


async def test_history_filters_replays_and_exports(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await finish(await session.open(setup("Bo=human,easy", game="split")))
    await finish(link := await session.open(setup("Ann=human,hard", game="deluxe")))
    async with playing(session, export=files.export_record) as player:
        await player.press("s")
        assert "of 1 game" in player.text and "hard bots" in player.text
        await player.press("right", "p", "p")
        assert "Deluxe" in player.text and "Split" in player.text
        await player.press("g", "g", "e")
        assert "Split" not in player.text
        assert json.loads(Path("gofish-deluxe-1.json").read_text()) == link.latest.record
        await player.press("enter", "end")
        assert f"after {len(link.latest.record['moves'])} moves" in player.text


async def test_a_replay_steps_jumps_and_plays(session):
    game, other = random_game(1, moves=6), random_game(2, game="split")
    async with playing(session, records=[game.to_record(), other.to_record()]) as player:
        start = player.text
        await player.press("right", "right", "left")
        assert "After move 1 of 6" in player.text
        await player.press("home")
        assert player.text == start and "♠" not in "".join(player.lines[:6])
        await player.press("v", "a")
        scene = player.app.screen.playback.scene
        assert scene.view.hand == game.view(1).at(game.view(1).decisions[0]).hand
        assert scene.open_hands[0][0][0] in player.lines[2] + player.lines[3]
        await player.click((77, 22))
        await player.press("left", "space")
        await player.sees("After move 6 of 6")
        await player.press("]")
        assert "Replay 2 of 2 · Split" in player.text


async def test_a_review_entry_jumps_to_its_moment(session):
    link = await session.open(setup())
    await finish(link)
    async with playing(session, link) as player:
        await player.press("c")
        assert "the odds promised" in player.text
        x, y = player.find("► Move")
        number = int(player.lines[y][x:].split()[2])
        await player.press("enter")
        assert f"After move {number - 1} of" in player.text


async def test_the_score_log_shows_deals_totals_and_bonuses(session):
    link = await session.open(setup(game="deluxe", target=100))
    await finish(link)
    await link.next_deal()
    await finish(link)
    async with playing(session, link, (80, 50)) as player:
        await player.press("s")
        totals = [line.split()[1:] for line in player.lines if line.strip().startswith("total")]
        assert totals == [list(map(str, row)) for row in link.latest.match.running_totals]
        assert "joker bonus" in player.text and "Every move" in player.text


async def test_settings_are_remembered(store):
    async with LocalSession(store) as session, playing(session) as player:
        await player.press("o")
        await player.click("light")
        await player.click(" on ", rows=[player.find("ASCII only")[1]])
        assert player.text.isascii()
    async with LocalSession(store) as session:
        later = session.settings
    assert (later.theme, later.ascii) == ("light", True)


async def test_unsaved_play_says_so():
    session = LocalSession(sqlite_store(None), "gofish.db is damaged")
    session.override(speed="instant")
    async with session.store, session, playing(session) as player:
        assert "gofish.db is damaged" in player.text
        await player.press("enter")
        assert "Not saved. gofish.db is damaged" in player.text and "Your turn" in player.text


async def tour(store, size=(80, 24), **settings):
    """Every screen in turn, each opened after a resize."""
    lobby = Lobby(store, HouseTerms())
    remote, local = visitor(lobby, "Zoë 山"), LocalSession(store)
    await visitor(lobby, "bo", None).open(setup("human,human"), "pond")
    await finish(link := await local.open(setup("Zoë 山=human,hard", game="deluxe", target=99)))
    await link.close()
    routes = {
        local: "|n|\x1bo|\x1bg|\x1b?|\t|\x1bs|\t|\t|\x1bc|s|\x1br\x1b[6~a|c|\x1b\x1bnh\r|m9|\x1b|l"
        "n\x1b[B\x1b[C\x1b[C\x1b[C\x1b[B\x1b[B\x1b[D\x1b[D\x1b[D\r|\r",
        remote: "|j|\x1bt|\r|/\t|\r\r",
    }
    for session, route in routes.items():
        session.override(speed="instant", **settings)
        async with session, playing(session, size=(120, 35)) as player:
            await player.resize(*size)
            for keys in route.split("|"):
                await player.burst(keys)
                yield player
    await lobby.settled()


@pytest.mark.parametrize("size", [(80, 24), (50, 20)])
async def test_every_screen_is_whole_and_can_be_all_ascii(store, size):
    kinds = set()
    async for player in tour(store, size, ascii=True):
        kinds.add(type(player.app.screen).__name__)
        assert player.text.isascii()
        assert [len(line) for line in player.lines] == [size[0]] * size[1]
        assert any(word in player.lines[-1] for word in ("esc", "quit"))
        for widget in player.app.screen.query(Painted):
            if widget.display:
                assert all(widget._painting.region.overlaps(at) for at, _ in widget._painting.spots)
    assert len(kinds) == 12


XTERM = TerminalTheme(
    (0, 0, 0),
    (229, 229, 229),
    [
        tuple(bytes.fromhex(c))
        for c in ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"]
    ],
    [
        tuple(bytes.fromhex(c))
        for c in ["7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"]
    ],
)


def contrast(style):
    def luminance(colour):
        parts = (part / 255 for part in colour.get_truecolor(XTERM))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(p * weight for p, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    dark, light = sorted(map(luminance, (style.color, style.bgcolor)))
    return (light + 0.05) / (dark + 0.05)


async def test_all_text_has_a_contrast_of_four_and_a_half(store):
    suits, cards = ("black", "red", "blue", "green"), ("", "_picked", "_fresh", "_dead")
    pairs = {(ink, f"card{kind}") for ink in suits for kind in cards}
    async for player in tour(store):
        for widget in player.app.screen.query(Painted):
            if canvas := widget._painting:
                for row in zip(canvas.cells, canvas.inks, canvas.grounds, strict=True):
                    cells = zip(*row, strict=True)
                    pairs |= {
                        (ink.split()[0], ground) for sign, ink, ground in cells if sign.strip()
                    }
    pairs |= {
        (ink, lit) for ink, ground in pairs if ground == "table" for lit in ("hover", "select")
    }
    faint = {
        (theme, depth.name, ink, ground): round(ratio, 1)
        for theme in THEMES
        for depth in (Depth.TRUE, Depth.EIGHT_BIT, Depth.SIXTEEN)
        for ink, ground in pairs
        if ink not in DECORATION and (ratio := contrast(style_of(theme, depth, ink, ground))) < 4.5
    }
    assert len(pairs) > 30 and faint == {}


async def test_without_colour_the_pick_target_and_turn_differ_in_shape(session):
    link = await session.open(setup("human,easy,easy"))
    async with playing(session, link, depth=Depth.NONE) as player:
        assert not any(part.style.color for strip in player.strips for part in strip)
        assert player.lines[13].startswith("┏")
        for key in ("right", "down"):
            before = player.lines[:21]
            await player.press(key)
            assert player.lines[:21] != before


KEYS = [*"23456789tjqkazxcvdhmsnrgop?/ []", "\r", "\r", "\r", "\x1b", "\t", "\x1b[A", "\x1b[B"]
KEYS += ["\x1b[C", "\x1b[D", "\x1b[6~", "\x1b[F", "h\r" * 9, "\x1bl"]


@pytest.mark.parametrize(("seed", "speed"), enumerate(["instant", "fast", "instant"]))
async def test_a_monkey_cannot_crash_it(session, seed, speed, monkeypatch):
    rng = Random(seed)
    session.override(speed=speed)
    async with playing(session, await session.open(setup("human,easy,easy"))) as player:
        monkeypatch.setattr(player.app, "exit", lambda: None)
        for _ in range(25):
            await player.burst("".join(rng.choices(KEYS, k=6)))
            await player.click((rng.randrange(50), rng.choice([rng.randrange(19), 1])))
            if rng.random() < 0.15:
                await player.resize(rng.randrange(50, 160), rng.randrange(20, 50))
        assert player.app.fault is None and player.app.is_running
