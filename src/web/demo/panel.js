// The controls and counters beside the view. All text goes in as text, never as markup.

import { HAND } from './player.js';
import { KINDS } from './world.js';

/** @import { SoundManager, Stats } from '../module/earshot.js' */

const BUSES = ['master', 'sfx', 'music', 'ambient', 'emitters'];
const MAX_MESSAGES = 4;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {(string | Node)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} text */
export function showMessage(text) {
  const list = byId('messages');
  list.prepend(element('li', text));
  list.children[MAX_MESSAGES]?.remove();
}

/** @param {SoundManager} sound */
export function addControls(sound) {
  for (const bus of BUSES) {
    const slider = Object.assign(element('input'), { type: 'range', name: bus, value: '100' });
    const percent = element('output', '100%');
    slider.oninput = () => {
      // Squared, so that the slider's travel is closer to even in loudness.
      sound.setBusGain(bus, (slider.valueAsNumber / 100) ** 2, 0.05);
      percent.value = `${slider.value}%`;
    };
    byId('buses').append(element('label', bus, slider, percent));
  }
  byId('hand').append(...HAND.map((kind, i) =>
    element('span', element('kbd', `${i + 1}`), ` ${KINDS[kind].name}`)));

  const mute = byId('mute');
  mute.onclick = () => {
    const isMuted = mute.ariaPressed !== 'true';
    mute.ariaPressed = String(isMuted);
    sound.setMuted(isMuted);
  };
  byId('stall').onclick = () => {
    for (const until = performance.now() + 1000; performance.now() < until;);
  };
  byId('rate').textContent = `${sound.context.sampleRate / 1000} kHz`;
}

/** @param {(file: File) => void} onFile */
export function acceptFiles(onFile) {
  const input = /** @type {HTMLInputElement} */ (byId('files'));
  input.onchange = () => {
    [...input.files ?? []].forEach(onFile);
    input.value = '';
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    [...event.dataTransfer?.files ?? []].forEach(onFile);
  });
}

/** @param {number} held */
export function showHand(held) {
  [...byId('hand').children].forEach((slot, i) => slot.classList.toggle('held', HAND[i] === held));
}

/** @param {Stats} stats @param {number} clustered */
export function showStats(stats, clustered) {
  const counts = {
    crowd: stats.crowd, near: clustered, far: Math.max(0, stats.virtualized - clustered),
    frames: stats.played_frames,
  };
  for (const [id, count] of Object.entries(counts)) {
    byId(id).textContent = count.toLocaleString('en');
  }
  byId('underruns').textContent = `${stats.underruns} / ${stats.device_underruns ?? '–'}`;
  const peakDb = 20 * Math.log10(stats.peak);
  byId('peak-text').textContent = stats.peak > 0 ? `${peakDb.toFixed(0)} dB` : 'silent';
  byId('peak').setAttribute('value', String(Math.max(-60, peakDb)));
}
