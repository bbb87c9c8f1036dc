// Walks, digs and places by keyboard, and carries the listener.

import { AIR, GLASS, KINDS, STONE, WOOD, WOOL, World } from './world.js';

/** @import { SoundManager } from '../module/earshot.js' */

export const HAND = [STONE, WOOD, GLASS, WOOL];
const NODES_PER_SECOND = 5;
const STRIDE_NODES = 1.7;
const RADIUS_NODES = 0.3;
/** @type {Record<string, [number, number]>} */
const MOVES = {
  KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0],
  ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1], ArrowRight: [1, 0],
};

export class Player {
  x = 80;
  z = 80;
  held = STONE;
  #facing = MOVES.KeyW;
  /** @type {Set<string>} */
  #keys = new Set();
  #nodesToStep = 0;
  #world;
  #sound;

  /** @param {World} world @param {SoundManager} sound */
  constructor(world, sound) {
    this.#world = world;
    this.#sound = sound;
    addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    addEventListener('blur', () => this.#keys.clear());
  }

  /** The column that digging and placing act on. */
  get target() {
    return { x: Math.round(this.x) + this.#facing[0], z: Math.round(this.z) + this.#facing[1] };
  }

  /** @param {number} seconds */
  update(seconds) {
    const [dx, dz] = [0, 1].map((axis) =>
      Math.sign([...this.#keys].reduce((sum, key) => sum + MOVES[key][axis], 0)));
    const reach = NODES_PER_SECOND * seconds / (Math.hypot(dx, dz) || 1);
    const { x, z } = this;
    if (this.#fits(x + dx * reach, z)) this.x += dx * reach;
    if (this.#fits(this.x, z + dz * reach)) this.z += dz * reach;

    this.#nodesToStep -= Math.hypot(this.x - x, this.z - z);
    if (this.#nodesToStep < 0) {
      this.#nodesToStep = STRIDE_NODES;
      const { cue } = KINDS[this.#world.at(Math.round(this.x), 0, Math.round(this.z))];
      this.#sound.playSoundAt({ name: `footstep_${cue}`, gain: 0.6, priority: 1 },
        { x: this.x, y: 1, z: this.z });
    }
    this.#sound.updateListener({ x: this.x, y: 2, z: this.z }, { x: 0, y: 0, z: 0 },
      { x: 0, y: 0, z: 1 }, { x: 0, y: 1, z: 0 });
  }

  /** @param {number} x @param {number} z */
  #fits(x, z) {
    const sides = [-RADIUS_NODES, RADIUS_NODES];
    return sides.every((dx) => sides.every((dz) => {
      const [column, row] = [Math.round(x + dx), Math.round(z + dz)];
      return World.contains(column, row) && this.#world.at(column, 1, row) === AIR;
    }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isForSlider = event.target instanceof HTMLInputElement && event.code.startsWith('Arrow');
    if (event.ctrlKey || event.metaKey || event.altKey || isForSlider) return;
    if (event.code in MOVES) {
      event.preventDefault();
      this.#keys.add(event.code);
      this.#facing = MOVES[event.code];
    }
    if (event.code === 'KeyQ') this.#build(AIR);
    if (event.code === 'KeyE') this.#build(this.held);
    if (event.code.startsWith('Digit')) this.held = HAND[Number(event.code[5]) - 1] ?? this.held;
  }

  /** @param {number} kind */
  #build(kind) {
    const { x, z } = this.target;
    const old = this.#world.at(x, 1, z);
    if (!World.contains(x, z) || (old === AIR) === (kind === AIR)) return;
    for (const block of this.#world.setWall(x, z, kind)) this.#sound.setBlock(block, kind);
    // A new wall pushes the player clear of itself.
    if (!this.#fits(this.x, this.z)) [this.x, this.z] = [Math.round(this.x), Math.round(this.z)];
    this.#sound.playSoundAt({ name: `impact_${KINDS[kind || old].cue}`, priority: 1 },
      { x: (x + this.x) / 2, y: 2, z: (z + this.z) / 2 });
  }
}
