// Whether the game is heard: the mute button, and the choice that it remembers.

import { icon } from "./icons.js";
import { Speaker } from "./speaker.js";
import { Voice } from "./voice.js";

// The events during which a browser lets sound start.
const GESTURES = ["touchend", "click", "keydown"];

export class Sound {
  #speaker = new Speaker();
  #voice = new Voice();
  // "on" or "off", or nothing until the player has pressed the button.
  #choice;
  #onByDefault = false;

  constructor(button, touch) {
    Object.assign(this, { button, touch });
    try {
      this.#choice = localStorage.sound;
    } catch {
      // Storage is turned off.
    }
    button.onmousedown = (event) => event.preventDefault(); // the keys stay with the game
    button.onclick = () => this.#toggle();
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#unlock());
    this.#show();
  }

  get #on() {
    return this.#choice ? this.#choice === "on" : this.#onByDefault;
  }

  get #muted() {
    return this.#choice === "off";
  }

  setDefault(on) {
    if (on === this.#onByDefault) return;
    this.#onByDefault = on;
    this.#show();
  }

  play({ sound, speech }) {
    // The player asked for the bell in the settings, so only muting silences it.
    if (sound === "bell" ? !this.#muted : sound && this.#on) this.#speaker.play(sound);
    if (speech && this.#on) this.#voice.say(speech);
  }

  #unlock() {
    // The end of a swipe, or a key such as Esc, does not count.
    if (this.#muted || navigator.userActivation?.isActive === false) return;
    this.#speaker.unlock();
    // On a phone, the tap that starts a game may be the last before its first words.
    if (this.#on || this.touch) this.#voice.unlock();
  }

  #toggle() {
    this.#choice = this.#on ? "off" : "on";
    try {
      localStorage.sound = this.#choice;
    } catch {
      // The choice lasts until the page is closed.
    }
    this.#show();
    if (this.#on) return this.#speaker.play("turn"); // to show how loud it will be
    this.#speaker.stop();
    this.#voice.stop();
  }

  #show() {
    this.button.replaceChildren(icon(this.#on ? "sound" : "muted"));
    this.button.setAttribute("aria-pressed", this.#on);
    this.button.title = this.#on ? "Mute" : "Turn sound on";
    if (this.#on) this.#voice.prepare();
  }
}
