// A whole world in one call: one box of blocks, with air all around it.

/** @import * as Api from './earshot.js' */

const AIR = { transmission: 1, treble: 1, absorption: 0 };
const AIR_ID = 254;

/** @param {Api.SoundManager} sound @param {Api.Blocks | null} world */
export function setSmallWorld(sound, world) {
  if (!world) return sound.setMaterials([]);
  const { origin, size, palette, cells } = world;
  const isBox = [size.x, size.y, size.z].every((side) => Number.isInteger(side) && side >= 0);
  if (!isBox || !(cells instanceof Uint8Array) || cells.length !== size.x * size.y * size.z) {
    throw new TypeError('setBlocks needs a Uint8Array with one cell for each block');
  }
  // Its cells run along Z before Y.
  const ids = new Uint8Array(cells.length);
  for (let row = 0; row < size.y * size.z; ++row) {
    const place = row % size.z * size.y + Math.floor(row / size.z);
    ids.set(cells.subarray(row * size.x, (row + 1) * size.x), place * size.x);
  }
  sound.setMaterials(Array.from({ length: AIR_ID + 1 }, (_, id) =>
    (id < AIR_ID ? palette[id] ?? AIR : AIR)));
  sound.resetBlocks(AIR_ID);
  return sound.setBlocks(origin, size, ids.map((id) => Math.min(id, AIR_ID)));
}
