// The module's types as they go over the wire, with the defaults of the C++ headers.

/** @import * as Api from './earshot.js' */
/** @import { Value } from './wire.js' */

export const ZERO = { x: 0, y: 0, z: 0 };

/** @param {string[]} names @param {string} name */
export function choice(names, name) {
  if (!names.includes(name)) throw new TypeError(`"${name}" is not one of ${names.join(', ')}`);
  return names.indexOf(name);
}

// Each value is forced to its type, since one of another would shift all that follows it.

/** @param {Api.Vec3} vector */
export const vec3 = (vector) => [+vector.x, +vector.y, +vector.z];

/** @param {Api.Occlusion | null} given */
export function occlusion(given) {
  const { gain = 1, treble = 1 } = given ?? {};
  return [+gain, +treble, !!given];
}

/** @param {Api.Reverb | null} given */
export function reverb(given) {
  const { level = 0, decay_seconds = 1, treble_decay = 0.8, delay_seconds = 0.01 } = given ?? {};
  return [+level, +decay_seconds, +treble_decay, +delay_seconds, !!given];
}

/** @param {Api.Blocks | null} given @returns {Value[]} */
export function blocks(given) {
  const { origin = ZERO, size = ZERO, palette = [], cells = new Uint8Array() } = given ?? {};
  const isBox = vec3(size).every((side) => Number.isInteger(side) && side >= 0);
  if (!isBox || !(cells instanceof Uint8Array) || cells.length !== size.x * size.y * size.z) {
    throw new TypeError('setBlocks needs a Uint8Array with one cell for each block');
  }
  const kinds = palette.slice(0, 256);
  const numbers = kinds.flatMap((kind) => [+kind.transmission, +kind.treble, +kind.absorption]);
  return [...vec3(origin), ...vec3(size), kinds.length, ...numbers, cells];
}
