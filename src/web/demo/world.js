// The block world: flat ground, with walls three blocks high and roofs over some of it.

import { materials } from '../module/earshot.js';

export const SIDE = 160;
const HEIGHT = 5;
const ROOF_Y = 4;

/** A block's kind is its place in this list. `cue` ends the names of its built-in sounds. */
export const KINDS = [
  { name: 'air', material: materials.air, cue: '', colour: [0, 0, 0] },
  { name: 'stone', material: materials.stone, cue: 'stone', colour: [142, 150, 163] },
  { name: 'wood', material: materials.wood, cue: 'wood', colour: [176, 124, 76] },
  { name: 'glass', material: materials.glass, cue: 'metal', colour: [165, 214, 224] },
  { name: 'wool', material: materials.wool, cue: 'sand', colour: [214, 120, 132] },
  { name: 'grass', material: materials.soil, cue: 'grass', colour: [54, 96, 68] },
  { name: 'sand', material: materials.soil, cue: 'sand', colour: [140, 130, 96] },
  { name: 'water', material: materials.water, cue: 'water', colour: [42, 92, 136] },
  { name: 'leaves', material: materials.wool, cue: 'grass', colour: [72, 138, 82] },
];
export const [AIR, STONE, WOOD, GLASS, WOOL, GRASS, SAND, WATER, LEAVES] = KINDS.keys();

/** From 0 to 1, and always the same for one place. @param {number} x @param {number} z */
export function noise(x, z) {
  const wave = Math.sin(x * 127.1 + z * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

/** @param {number} z */
export const riverX = (z) => 91 + 2.5 * Math.sin(z / 6) + 9 * Math.sin((z - 80) / 31);

export class World {
  /** In the order that `setBlocks` takes. */
  cells = new Uint8Array(SIDE * SIDE * HEIGHT);

  constructor() {
    for (let z = 0; z < SIDE; ++z) {
      for (let x = 0; x < SIDE; ++x) this.#growColumn(x, z);
    }
    for (let z = 77; z <= 83; ++z) {
      for (let x = 68; x <= 75; ++x) {
        const isWall = z === 77 || z === 83 || x === 68 || x === 75;
        const wall = z === 77 && (x === 71 || x === 72) ? GLASS : WOOD;
        const isDoor = x === 75 && Math.abs(z - 80) <= 1;
        this.#setColumn(x, z, WOOD, isWall && !isDoor ? wall : AIR, WOOD);
      }
    }
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    return World.contains(x, z) ? this.cells[(y * SIDE + z) * SIDE + x] : AIR;
  }

  /** @param {number} x @param {number} z */
  static contains(x, z) {
    return x >= 0 && x < SIDE && z >= 0 && z < SIDE;
  }

  /** @param {number} x @param {number} z */
  hasRoof(x, z) {
    return this.at(x, ROOF_Y, z) !== AIR;
  }

  /** Returns the blocks it changed. @param {number} x @param {number} z @param {number} kind */
  setWall(x, z, kind) {
    return [1, 2, 3].map((y) => {
      this.cells[(y * SIDE + z) * SIDE + x] = kind;
      return { x, y, z };
    });
  }

  blocks() {
    return {
      origin: { x: 0, y: 0, z: 0 }, size: { x: SIDE, y: HEIGHT, z: SIDE },
      palette: KINDS.map((kind) => kind.material), cells: this.cells,
    };
  }

  /** @param {number} x @param {number} z */
  #growColumn(x, z) {
    const fromRiver = Math.abs(x - riverX(z));
    const fromCave = Math.hypot((x - 83) / 1.35, z - 87.5) + 0.7 * noise(x, z);
    if (fromCave < 5.3) {
      const isHollow = fromCave < 3.8 || (Math.abs(x - 83) <= 1 && z < 87);
      this.#setColumn(x, z, STONE, isHollow ? AIR : STONE, STONE);
    } else if (fromRiver < 3) {
      this.#setColumn(x, z, fromRiver < 1.9 ? WATER : SAND, AIR, AIR);
    } else {
      const isTree = noise(z, x) > 0.975 && Math.hypot(x - 80, z - 79) > 8;
      this.#setColumn(x, z, GRASS, isTree ? LEAVES : AIR, AIR);
    }
  }

  /** @param {number} x @param {number} z
   * @param {number} ground @param {number} wall @param {number} roof */
  #setColumn(x, z, ground, wall, roof) {
    this.cells[z * SIDE + x] = ground;
    this.setWall(x, z, wall);
    this.cells[(ROOF_Y * SIDE + z) * SIDE + x] = roof;
  }
}
