"""Sounds, speech and the mute button."""

from itertools import combinations
from math import dist
from typing import get_args

import pytest

from gofish_tui.ui.widgets.base_app import Sound
from tests.web.targets import app_of

ENGINES = ["chromium", "webkit", "firefox"]
LAPTOP, PHONE = (900, 560), (390, 664)

#: Notes the pitch that each note begins with, as the page plays it.
_LISTEN = """() => {
  window.notes = [];
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 1) notes.push(Math.round(value));
    return setValueAtTime.call(this, value, time);
  };
}"""
NOTES = {"turn": [784, 1047], "catch": [400, 600], "bell": [880, 2429]}

#: The test machine has no voices. A sentence lasts until ``finish()``.
_VOICES = """(voices) => {
  Object.assign(window, { spoken: [], cancelled: 0, SpeechSynthesisUtterance: String });
  Object.assign(speechSynthesis, {
    getVoices: () => voices,
    cancel: () => cancelled++,
    speak(sentence) {
      spoken.push([String(sentence), sentence.voice.name]);
      window.finish = () => sentence.onend();
    },
  });
}"""
NETWORK = {"name": "Cloud", "lang": "en-US", "localService": False, "default": True}
FRENCH = {"name": "Amélie", "lang": "fr-CA", "localService": True}
JOKE = {"name": "Zarvox", "lang": "en-US", "localService": True}
LOCAL = {"name": "Daniel", "lang": "en-GB", "localService": True}

_RENDER = """async () => {
  const { playTune } = await import(document.querySelector("script[type=module]").src);
  const rate = 22050, found = {};
  for (const name of %s) {
    const context = new OfflineAudioContext(1, 2 * rate, rate);
    const seconds = playTune(name, context.destination);
    const samples = (await context.startRendering()).getChannelData(0);
    const peak = (from, to) => Math.max(...samples.slice(from * rate, to * rate).map(Math.abs));
    const crossings = (from, to) =>
      samples.slice(from * rate, to * rate).filter((now, at, all) => now * all[at - 1] < 0).length;
    const tenths = Array.from({ length: 20 }, (_, order) => [order / 10, (order + 1) / 10]);
    found[name] = {
      seconds,
      peak: Math.max(...tenths.map((span) => peak(...span))),
      edges: Math.max(peak(0, 0.001), peak(seconds - 0.01, 2)),
      hertz: tenths.map((span) => crossings(...span) * 5),
    };
  }
  return found;
}"""


class Listener:
    """A tab at the home screen, and the app behind it."""

    def __init__(self, server, tab):
        self.server, self.tab, self.run = server, tab, tab.window.run

    async def arrive(self):
        await self.tab.sees("Quick game")
        self.app = app_of(self.server, "Ann")
        await self.run(_LISTEN)
        return self

    async def tell(self, **status):
        """Returns when the page has heard this, and so all that was sent before it."""
        title = f"{self.app.page_status.title}!"
        self.app.update_page_status(title=title, **status)
        await self.tab.until_true(f"() => document.title == {title!r}")

    def play(self, sound, speech=""):
        self.app.surroundings.browser.play(sound, speech)

    async def hears(self, *sounds):
        """These and no others, since it was last asked."""
        wanted = [note for sound in sounds for note in NOTES[sound]]
        await self.tell()
        await self.tab.until_true(f"() => notes.length >= {len(wanted)}")
        assert await self.run("() => notes.splice(0)") == wanted

    async def spoken(self):
        await self.tell()
        return [text for text, _ in await self.run("() => spoken") if text]

    async def is_on(self):
        return await self.run("() => document.querySelector('#sound').ariaPressed") == "true"

    async def press_mute(self):
        x, y, side = (await self.tab.buttons())[""]
        assert side >= 44
        await self.tab.window.point(x, y, finger=self.tab.phone)

    async def tap_nothing(self):
        await self.tab.tap_cell(0, 0)


@pytest.fixture
def listen(server, open_tab):
    async def listen(engine="chromium", *, phone=True, script=""):
        tab = await open_tab(engine, PHONE if phone else LAPTOP, phone=phone)
        if script:
            await tab.page.add_init_script(script)
        return await Listener(server, await tab.visit(server.url, "Ann")).arrive()

    return listen


@pytest.mark.parametrize("engine", ENGINES)
async def test_sounds_are_short_soft_and_unlike_each_other(listen, engine):
    ann = await listen(engine)
    sounds = await ann.run(_RENDER % list(get_args(Sound)))
    for name, sound in sounds.items():
        assert 0.3 < sound["seconds"] < 1.7, name
        assert 0.1 < sound["peak"] < 0.4, name
        assert sound["edges"] < 0.03, name  # or it would click
    for one, other in combinations(sounds, 2):
        assert dist(sounds[one]["hertz"], sounds[other]["hertz"]) > 500, (one, other)


async def test_sound_follows_the_deck_until_the_button_is_pressed_and_is_then_remembered(listen):
    ann = await listen(phone=False)
    await ann.tap_nothing()
    ann.play("catch")
    ann.app.bell()
    await ann.hears("bell")
    assert not await ann.is_on()

    ann.app.update_page_status(pictures=True)
    ann.play("catch")
    await ann.hears("catch")
    await ann.tab.page.get_by_role("button", name="Sound", pressed=True).wait_for()

    await ann.press_mute()
    assert await ann.run("() => document.activeElement.id") == "keys"
    await ann.tab.window.reload()
    await ann.arrive()
    await ann.tap_nothing()
    await ann.tell(pictures=True)
    ann.play("catch")
    ann.app.bell()
    await ann.hears()
    assert not await ann.is_on()

    await ann.tab.window.press("F9", "Tab", "Enter", "Escape")
    assert await ann.run("() => document.activeElement.id") == "keys"
    await ann.tell(pictures=False)
    ann.play("catch")
    await ann.hears("turn", "catch")


async def test_speech_uses_only_a_local_english_voice_and_keeps_up_with_the_game(listen):
    ann = await listen()
    page = ann.tab.page
    await page.evaluate(_VOICES, [NETWORK, FRENCH, JOKE])
    await ann.tell(pictures=True)
    await ann.tap_nothing()
    ann.play("catch", "Any crabs?")
    await ann.hears("catch")
    assert await ann.run("() => spoken") == []

    await page.evaluate(_VOICES, [NETWORK, FRENCH, JOKE, LOCAL])
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)
    await ann.tap_nothing()
    await ann.tab.until_true("() => spoken.length == 1")  # the silent one that iOS needs
    for words in ("one", "two", "three", "four"):
        ann.play(None, words)
    assert await ann.spoken() == ["one"]
    await ann.run("() => finish()")
    assert await ann.spoken() == ["one", "three"]
    await page.clock.run_for(6000)  # its end is never reported, and "four" is now stale
    for words in ("five", "six"):
        ann.play(None, words)
    assert await ann.spoken() == ["one", "three", "five"]

    await ann.press_mute()
    await ann.tab.until_true("() => cancelled == 2")
    ann.play(None, "seven")
    await page.clock.run_for(6000)
    assert await ann.spoken() == ["one", "three", "five"]
    assert {voice for _, voice in await ann.run("() => spoken")} == {"Daniel"}


def apple_voice(name, lang, uri):
    return {"name": name, "lang": lang, "voiceURI": uri, "localService": True, "default": True}


#: As on a French iPhone, which translates the names.
APPLE = [
    apple_voice("Bouffon", "en-US", "com.apple.speech.synthesis.voice.Hysterical"),
    apple_voice("Mamie", "en-GB", "com.apple.eloquence.en-GB.Grandma"),
    apple_voice("Karen", "en-AU", "com.apple.voice.compact.en-AU.Karen"),
    apple_voice("Daniel", "en-GB", "com.apple.voice.compact.en-GB.Daniel"),
    apple_voice("Rishi", "en-IN", "com.apple.voice.compact.en-IN.Rishi"),
    apple_voice("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
]


async def test_the_voice_has_the_players_accent_and_speaks_no_emoji(listen):
    ann = await listen()
    await ann.tell(pictures=True)
    for languages, voices, wanted in [
        (["en-US"], APPLE, "Samantha"),
        (["en-gb"], APPLE, "Daniel"),
        (["hi-IN"], APPLE, "Rishi"),
        (["fr-FR", "en-GB", "en-US"], APPLE, "Daniel"),
        (["fr"], APPLE, "Karen"),
        (["en-US"], APPLE[:2], "Mamie"),
    ]:
        await ann.tab.page.evaluate(_VOICES, voices)
        speaks = f"{{ value: {languages}, configurable: true }}"
        await ann.run(f"() => {{ Object.defineProperty(navigator, 'languages', {speaks}); }}")
        ann.play(None, "Zoë2🧜🏽\u200d♀️🇫🇷, any crabs?")
        await ann.tell()
        assert await ann.run("() => spoken") == [["Zoë2, any crabs?", wanted]]
        await ann.run("() => finish()")


async def test_sounds_sent_while_audio_is_locked_are_not_kept_for_the_first_tap(listen):
    locked = """
      const resume = AudioContext.prototype.resume;
      const tap = new Promise((done) => addEventListener("click", done));
      AudioContext.prototype.resume = function () { return tap.then(() => resume.call(this)); };
      window.AudioContext = class extends AudioContext {
        constructor() { super(); this.suspend(); }
      };
    """
    ann = await listen(script=locked)
    await ann.tab.page.clock.install()
    await ann.tell(pictures=True)
    ann.play("turn")
    await ann.hears()
    await ann.tab.page.clock.run_for(2000)
    await ann.tap_nothing()
    ann.play("catch")
    await ann.hears("catch")


async def test_a_browser_without_audio_speech_or_storage_still_plays(listen):
    bare = """
      delete window.AudioContext;
      delete window.speechSynthesis;
      Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } });
    """
    ann = await listen(script=bare)
    await ann.press_mute()
    await ann.tab.page.get_by_role("button", name="Sound", pressed=True).wait_for()
    ann.play("win", "You win!")
    await ann.hears()
    await ann.press_mute()
    await ann.tab.tap("Quick game")
    await ann.tab.sees("books")


@pytest.mark.parametrize("engine", ENGINES[1:])
async def test_other_engines_carry_on_with_whatever_audio_and_voices_they_have(listen, engine):
    ann = await listen(engine)
    await ann.run("() => { window.errors = []; onerror = (words) => errors.push(words); }")
    await ann.tell(pictures=True)
    await ann.tap_nothing()
    ann.play("splash", "Go fish!")
    await ann.tell()
    assert await ann.is_on()
    await ann.press_mute()
    await ann.tab.until_true("() => localStorage.sound == 'off'")
    assert await ann.run("() => errors") == []
