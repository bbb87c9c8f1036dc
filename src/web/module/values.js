// The module's types as they go over the wire, with the defaults of the C++ headers.

/** @import * as Api from './earshot.js' */
/** @import { Reader, Value } from './wire.js' */

const STATES = /** @type {const} */ (['loading', 'playing', 'virtualized', 'paused', 'ended']);
const LEVELS = /** @type {const} */ (['source', 'crowd', 'virtualized']);
const SILENCES = /** @type {const} */ (
  ['none', 'out_of_range', 'over_budget', 'loading', 'paused', 'muted']);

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

/** @param {Api.Config} config @param {number} rateHz */
export function config({
  crowd = 256, max_sounds = 262144, cache_mb = 64, limiter = true, right_handed = false,
  units_per_node = 1, doppler = 0, speed_of_sound = 343, block_lookups_per_step = 8192,
  seed = Math.floor(Math.random() * 2 ** 32),
}, rateHz) {
  return [
    +crowd, +max_sounds, +cache_mb, rateHz, !!limiter, !!right_handed, +units_per_node, +doppler,
    +speed_of_sound, +block_lookups_per_step, +seed,
  ];
}

/** @param {Reader} from @returns {Api.SoundLevel} */
export function readLevel(from) {
  return {
    state: STATES[from.number()], level: LEVELS[from.number()], silence: SILENCES[from.number()],
  };
}

/** @param {Reader} from */
function readPosition(from) {
  const position = { x: from.number(), y: from.number(), z: from.number() };
  return from.flag() ? position : null;
}

/** @param {Reader} from @returns {Api.SoundInfo} */
export function readInfo(from) {
  return {
    handle: from.number(), name: from.text(), file: from.text(), bus: from.text(),
    ...readLevel(from), age_seconds: from.number(), position_seconds: from.number(),
    started_seconds: from.secondsOrNull(), position: readPosition(from), gain: from.number(),
    pitch: from.number(), loop: from.flag(),
  };
}

/** @param {Reader} from @returns {Api.AudibleSound} */
export function readAudible(from) {
  return {
    handle: from.number(), name: from.text(), bus: from.text(), level: LEVELS[from.number()],
    heard_gain: from.number(), direction: readPosition(from),
  };
}

/** @param {Reader} from @returns {Api.BusInfo | null} */
export function readBus(from) {
  if (!from.flag()) return null;
  return {
    parent: from.text(), gain: from.number(), muted: from.flag(), paused: from.flag(),
    acoustics: from.flag(),
  };
}

/** @param {Reader} from @returns {Api.SoundEvent} */
export function readEvent(from) {
  return {
    kind: 'sound_ended', handle: from.number(), reason: /** @type {Api.EndReason} */ (from.text()),
    name: from.text(), started_seconds: from.secondsOrNull(), seconds: from.number(),
  };
}

/** @param {Reader} from */
export function readStats(from) {
  return {
    sources: from.number(), crowd: from.number(), virtualized: from.number(),
    shed: from.number(),
    audio_bytes: from.number(), open_files: from.number(), decoded_frames: from.number(),
    probes: from.number(), underruns: from.number(), dropped_events: from.number(),
    tick_seconds: from.number(), played_frames: from.number(), peak: from.number(),
    vector_target: from.text(),
  };
}
