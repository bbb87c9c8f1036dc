// Reads what the engine sends back.

/** @import * as Api from './earshot.js' */
/** @import { Reader } from './wire.js' */

/** @param {Reader} from */
const vec3 = (from) => ({ x: from.number(), y: from.number(), z: from.number() });

/** @param {Reader} from */
const occlusion = (from) => ({ gain: from.number(), treble: from.number() });

/** @param {Reader} from */
const reverb = (from) => ({
  level: from.number(), decay_seconds: from.number(), treble_decay: from.number(),
  delay_seconds: from.number(),
});

// Generated answers: see src/bindings.

/** @param {Reader} from */
const soundState = (from) => /** @type {const} */ (
  ['loading', 'playing', 'virtualized', 'paused', 'ended']
)[from.number()];

/** @param {Reader} from */
const level = (from) => /** @type {const} */ (
  ['source', 'crowd', 'virtualized', 'clustered']
)[from.number()];

/** @param {Reader} from */
const silence = (from) => /** @type {const} */ (
  ['none', 'out_of_range', 'over_budget', 'loading', 'paused', 'muted', 'occluded']
)[from.number()];

/** @param {Reader} from */
export const soundInfo = (from) => ({
  handle: from.number(),
  name: from.text(),
  file: from.text(),
  bus: from.text(),
  state: soundState(from),
  level: level(from),
  silence: silence(from),
  age_seconds: from.number(),
  position_seconds: from.number(),
  started_seconds: from.optional(() => from.number()),
  position: from.optional(() => vec3(from)),
  gain: from.number(),
  pitch: from.number(),
  loop: from.flag(),
  occlusion: occlusion(from),
  path_length: from.number(),
  direction: from.optional(() => vec3(from)),
});

/** @param {Reader} from */
export const audibleSound = (from) => ({
  handle: from.number(),
  name: from.text(),
  bus: from.text(),
  level: level(from),
  heard_gain: from.number(),
  direction: from.optional(() => vec3(from)),
});

/** @param {Reader} from */
export const surroundings = (from) => ({
  reverb: reverb(from),
  enclosure: from.number(),
  sky: from.number(),
});

/** @param {Reader} from */
export const busInfo = (from) => ({
  parent: from.text(),
  gain: from.number(),
  muted: from.flag(),
  paused: from.flag(),
  acoustics: from.flag(),
});

/** @param {Reader} from */
export const stats = (from) => ({
  sources: from.number(),
  crowd: from.number(),
  virtualized: from.number(),
  shed: from.number(),
  audio_bytes: from.number(),
  open_files: from.number(),
  decoded_frames: from.number(),
  probes: from.number(),
  underruns: from.number(),
  dropped_events: from.number(),
  tick_seconds: from.number(),
  vector_target: from.text(),
});
// End of generated answers.

/** @param {Reader} from @returns {Api.SoundLevel} */
export function soundLevel(from) {
  return { state: soundState(from), level: level(from), silence: silence(from) };
}

/** @param {Reader} from @returns {Api.SoundEvent} */
export function event(from) {
  const handle = from.number();
  const reason = /** @type {Api.EndReason} */ (from.text());
  const name = from.text();
  const started = from.number();
  const started_seconds = started < 0 ? null : started;
  return { kind: 'sound_ended', handle, reason, name, started_seconds, seconds: from.number() };
}
