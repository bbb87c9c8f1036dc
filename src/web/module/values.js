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

/** @param {Api.Material[]} given @returns {Value[]} */
export function materials(given) {
  const table = given.slice(0, 256);
  return [table.length, ...table.flatMap((kind) =>
    [+kind.transmission, +kind.treble, +kind.absorption, +(kind.faces ?? 0)])];
}

/** @param {unknown} given */
export function ids(given) {
  if (!(given instanceof Uint8Array)) throw new TypeError('setBlocks needs a Uint8Array of ids');
  return given;
}
