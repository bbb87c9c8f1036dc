// Decides when there may be sound: after a gesture, unless muted, suspended or hidden.

/** @import { Link } from './link.js' */

const GESTURES = ['pointerdown', 'pointerup', 'keydown', 'touchend'];

export class Gate {
  #context;
  #link;
  #playsWhenHidden;
  #isMuted = false;
  #isHeld = false;
  #isResuming = false;
  #listeners = new AbortController();

  /** @param {AudioContext} context @param {Link} link @param {boolean} playsWhenHidden */
  constructor(context, link, playsWhenHidden) {
    this.#context = context;
    this.#link = link;
    this.#playsWhenHidden = playsWhenHidden;
    // Capturing comes before the game's own handler, so that the first click's sound is not stale.
    const options = { capture: true, signal: this.#listeners.signal };
    for (const type of GESTURES) window.addEventListener(type, () => this.#onGesture(), options);
    document.addEventListener('visibilitychange', () => this.#update(), options);
    context.addEventListener('statechange', () => {
      this.#isResuming = false;
      this.#update();
    }, options);
    this.#update();
  }

  /** @param {boolean} isMuted */
  setMuted(isMuted) {
    this.#isMuted = isMuted;
    this.#update();
  }

  suspend() {
    this.#isHeld = true;
    this.#update();
    return this.#context.suspend();
  }

  resume() {
    this.#isHeld = false;
    // Without a gesture the browser may refuse for any length of time, and sounds must not pile up.
    this.#isResuming = this.#context.state === 'suspended' && !!navigator.userActivation?.isActive;
    this.#update();
    return this.#context.resume();
  }

  close() {
    this.#listeners.abort();
  }

  #onGesture() {
    const { state } = this.#context;
    // If it fails, the next gesture tries again.
    if (!this.#isHeld && state !== 'running' && state !== 'closed') {
      this.resume().catch(() => {
        this.#isResuming = false;
        this.#update();
      });
    }
  }

  #update() {
    const isSuspended = this.#context.state !== 'running' && !this.#isResuming;
    const isHidden = document.hidden && !this.#playsWhenHidden;
    this.#link.setSilenced(isSuspended || isHidden || this.#isMuted || this.#isHeld, isSuspended);
  }
}
