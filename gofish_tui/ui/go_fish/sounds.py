"""Chooses the sound and speech for each animation step.

Other players may overhear them, so they reveal no hidden card.
"""

from gofish_tui.engine import Asked, Booked, Showed
from gofish_tui.words.phrases import book_name

from ..table_kit.playback import Beat
from ..widgets.base_app import Sound
from .scene import Scene


def sound_of(beat: Beat, scene: Scene) -> tuple[Sound | None, str]:
    """Return a beat's sound, if any, and the words to speak.

    Only the picture deck has spoken words.
    """
    sound, words = _sound_and_words(beat, scene)
    return sound, words if scene.voice.deck == "pictures" else ""


def _sound_and_words(beat: Beat, scene: Scene) -> tuple[Sound | None, str]:
    voice = scene.voice
    match beat.event:
        case Asked(_, target, rank) if beat.kind == "ask":
            return None, f"{scene.full_names[target]}, any {voice.plural(rank)}?"
        case Asked() if beat.kind == "give":
            return "catch", "Yes!"
        case Asked():
            return ("splash", "Go fish!") if beat.kind == "splash" else (None, "No.")
        case Showed():
            return "catch", "Caught one!"
        case Booked(_, rank):
            return "book", f"A {book_name(scene.view.rules)} of {voice.plural(rank)}!"
    return None, ""
