// The structs of sound_spec.hpp as they go over the wire, with its defaults.

import * as values from './values.js';

/** @import * as Api from './earshot.js' */
/** @import { Value } from './wire.js' */

/** @param {Api.SoundSpec | string} given */
export const spec = (given) => soundSpec(typeof given === 'string' ? { name: given } : given);

// Generated structs: see src/bindings.

/** @param {Api.Attenuation} given @returns {Value[]} */
export function attenuation(given) {
  return [
    values.choice(['inverse', 'linear', 'inverse_square'], given.model ?? 'inverse'),
    +(given.reference ?? 3),
    +(given.max ?? 64),
    +(given.rolloff ?? 1),
    !!(given.cutoff ?? true),
  ];
}

/** @param {Api.Cone} given @returns {Value[]} */
export function cone(given) {
  return [
    ...values.vec3(given.direction ?? { x: 0, y: 0, z: 1 }),
    +(given.inner_degrees ?? 360),
    +(given.outer_degrees ?? 360),
    +(given.outer_gain ?? 0),
  ];
}

/** @param {Api.SoundSpec} given @returns {Value[]} */
export function soundSpec(given) {
  return [
    String(given.name ?? ''),
    +(given.gain ?? 1),
    +(given.pitch ?? 1),
    +(given.fade ?? 0),
    +(given.start_time ?? 0),
    !!(given.loop ?? false),
    !!(given.use_local_fallback ?? true),
    String(given.bus ?? ''),
    +(given.priority ?? 0),
    ...attenuation(given.attenuation ?? {}),
    ...cone(given.cone ?? {}),
    !!(given.relative ?? false),
    +(given.start_at ?? 0), given.start_at != null,
    !!(given.overrides_pack ?? false),
  ];
}

/** @param {Api.GroupLimit} given @returns {Value[]} */
export function groupLimit(given) {
  return [
    +(given.max_instances ?? 0),
    values.choice(['refuse', 'replace_oldest', 'replace_quietest'], given.when_full ??
      'replace_oldest'),
    +(given.min_interval_seconds ?? 0),
  ];
}

/** @param {Api.Ducking} given @returns {Value[]} */
export function ducking(given) {
  return [
    +(given.depth_db ?? 12),
    +(given.attack_seconds ?? 0.05),
    +(given.release_seconds ?? 0.5),
  ];
}
// End of generated structs.
