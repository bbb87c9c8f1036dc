// The sounds that stay in the world, and what the engine last said of each.

import { AIR, riverX, SIDE } from './world.js';

/** @import { SoundManager, SoundSpec } from '../module/earshot.js' */
/** @import { World } from './world.js' */
/**
 * @typedef {'crowd' | 'near' | 'far'} Shown Mixed, heard through its cluster, or silent.
 * @typedef {{handle: number, x: number, z: number, label: string, shown: Shown}} Emitter
 */

const FILES = [
  'bird.1', 'bird.2', 'bird.3', 'drip.1', 'drip.2', 'drip.3', 'fire', 'music', 'river',
];
const SCATTERED = 10000;

/** @param {SoundManager} sound */
export async function loadSounds(sound) {
  await Promise.all(FILES.map(async (name) => {
    await sound.loadSoundFile(name, `sounds/${name}.ogg`);
    if (name.includes('.')) sound.addSoundToGroup(name, name.split('.')[0]);
  }));
}

export class Emitters {
  /** @type {Emitter[]} */
  named = [];
  /** @type {Emitter[]} */
  scattered = [];
  #sound;
  #cart;

  /** @param {SoundManager} sound */
  constructor(sound) {
    this.#sound = sound;
    sound.addBus('emitters');
    sound.playSound({ name: 'music', bus: 'music', loop: true, gain: 0.35, priority: 1 });
    this.place('fire', 71, 80);
    this.place('drip', 85, 87);
    this.place('bird', 74, 72);
    for (let z = 8; z < SIDE; z += 25) this.place('river', riverX(z), z, 0.5);
    this.#cart = this.place('motor', 0, 0, 0.4);
  }

  get all() {
    return [...this.named, ...this.scattered];
  }

  /** @param {string} name @param {number} x @param {number} z */
  place(name, x, z, gain = 1) {
    const spec = { name, gain, bus: 'ambient', priority: 1, attenuation: { max: 32 } };
    const emitter = this.#play(spec, x, z, name);
    this.named.push(emitter);
    return emitter;
  }

  /** @param {World} world */
  scatter(world) {
    while (this.scattered.length < SCATTERED) {
      const [x, z] = [Math.random() * (SIDE - 1), Math.random() * (SIDE - 1)];
      const [column, row] = [Math.round(x), Math.round(z)];
      if (world.at(column, 1, row) !== AIR) continue;
      this.scattered.push(this.#play({
        name: world.hasRoof(column, row) ? 'drip' : 'bird', bus: 'emitters', gain: 0.12,
        pitch: 0.6 + 0.7 * Math.random(),
        attenuation: { reference: 1.5, max: 21 },
      }, x, z, ''));
    }
  }

  clear() {
    for (const { handle } of this.scattered.splice(0)) this.#sound.stopSound(handle);
  }

  /** @param {number} seconds Since the page began. */
  update(seconds) {
    const cart = Object.assign(this.#cart,
      { x: 83 + 3.5 * Math.cos(seconds / 2), z: 73 + 2 * Math.sin(seconds / 2) });
    this.#sound.updateSoundPosVel(cart.handle, { x: cart.x, y: 1, z: cart.z });
    this.#sound.setSoundParameter(cart.handle, 'load', 0.5 + 0.4 * Math.sin(seconds));
    const ended = new Set(this.#sound.pollEvents().map((event) => event.handle));
    this.named = this.named.filter(({ handle }) => !ended.has(handle));
  }

  async askLevels() {
    const { all } = this;
    const levels = await this.#sound.soundLevels(all.map(({ handle }) => handle));
    levels.forEach(({ level }, i) => {
      if (level === 'crowd') all[i].shown = 'crowd';
      else all[i].shown = level === 'clustered' ? 'near' : 'far';
    });
  }

  /** @param {SoundSpec} spec @param {number} x @param {number} z @param {string} label
   * @returns {Emitter} */
  #play(spec, x, z, label) {
    const handle = this.#sound.playSoundAt({ ...spec, loop: true }, { x, y: 1.5, z });
    return { handle, x, z, label, shown: 'far' };
  }
}
