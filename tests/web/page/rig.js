// What the tests use inside the page, as `window.rig`.

import * as earshot from '../../../src/web/module/earshot.js';

/**
 * @typedef {object} Heard
 * @property {number} frames
 * @property {number} left Its peak.
 * @property {number} right
 * @property {number} longestGapFrames
 * @property {number} largestStep From one sample to the next.
 * @property {number} loudFrames Those that are not silent.
 * @typedef {Awaited<ReturnType<typeof makeRig>>} Rig
 */

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function makeRig() {
  const rateHz = Number(new URLSearchParams(location.search).get('rate')) || undefined;
  const context = new AudioContext({ sampleRate: rateHz, latencyHint: 'playback' });
  /** @type {string[]} */
  const messages = [];
  const sound = await earshot.createSoundManager(
    { context, log: (text, severity) => messages.push(`${severity}: ${text}`) });
  await context.audioWorklet.addModule('tap.js');
  const tap = new AudioWorkletNode(context, 'tap');
  sound.node.connect(tap).connect(context.destination);

  const sine = '[nodes]\nout = { type = "sine", hz = 100, gain = 0.5 }';
  sound.loadSoundGraph('tone', sine);
  sound.loadSoundGraph('beep', `seconds = 2.5\n${sine}`);

  /** What was heard since the last call. @returns {Promise<Heard>} */
  const take = () => new Promise((resolve) => {
    tap.port.onmessage = ({ data }) => resolve(data);
    tap.port.postMessage(null);
  });
  /** @param {() => Promise<boolean> | boolean} isMet */
  async function until(isMet) {
    for (const end = Date.now() + 20000; !await isMet(); await sleep(10)) {
      if (Date.now() > end) throw new Error(`timed out: ${isMet}; ${messages}`);
    }
  }
  /** Waits by the audio clock, which a busy machine does not outrun. @param {number} seconds */
  async function pass(seconds) {
    const end = await sound.audioTime() + seconds;
    await until(async () => await sound.audioTime() >= end);
  }
  /** @type {earshot.SoundEvent[]} */
  const events = [];

  return {
    earshot, sound, messages, take, until, pass,
    /** Lets ramps settle first. */
    async listen(seconds = 0.1) {
      await pass(0.15);
      await take();
      await pass(seconds);
      return take();
    },
    /** @param {number} handle */
    async playing(handle) {
      await until(async () => (await sound.soundInfo(handle)).state === 'playing');
      return handle;
    },
    /** @param {number} handle */
    async ending(handle) {
      const find = () => events.find((event) => event.handle === handle);
      await until(() => events.push(...sound.pollEvents()) > 0 && !!find());
      return /** @type {earshot.SoundEvent} */ (find());
    },
    /** Headless Chromium never hides a page. @param {boolean} isHidden */
    setHidden(isHidden) {
      Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
  };
}

window.rig = await makeRig();

// Reported from here, because a script that the driver runs counts as a gesture.
const early = window.rig.sound.playSound('beep');
const loop = window.rig.sound.playSound({ name: 'tone', loop: true, gain: 0.5 });
await window.rig.pass(0.3);
const stats = await window.rig.sound.stats();
console.log(JSON.stringify({ ...stats, state: window.rig.sound.context.state, early, loop }));
