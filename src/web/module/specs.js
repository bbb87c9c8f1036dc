// The structs of sound_spec.hpp and config.hpp as they go over the wire, with their defaults.

import * as values from './values.js';

/** @import * as Api from './earshot.js' */
/** @import { Value } from './wire.js' */

/** @param {Api.SoundSpec | string} given */
export const spec = (given) => soundSpec(typeof given === 'string' ? { name: given } : given);

/** @param {Api.Config} given @param {number} rateHz @returns {Value[]} */
export function config(given, rateHz) {
  return [
    rateHz,
    +(given.seed ?? Math.floor(Math.random() * 2 ** 32)),
    // Generated config: see src/bindings.
    +(given.crowd ?? 256),
    +(given.max_sounds ?? 262144),
    +(given.cache_mb ?? 64),
    !!(given.limiter ?? true),
    !!(given.right_handed ?? false),
    +(given.units_per_node ?? 1),
    +(given.doppler ?? 0),
    +(given.speed_of_sound ?? 343),
    +(given.block_lookups_per_step ?? 8192),
    !!(given.cluster ?? true),
    +(given.cluster_gain_db ?? 6),
    // End of generated config.
  ];
}

// Generated structs: see src/bindings.

/** @param {Api.Attenuation} given @returns {Value[]} */
export function attenuation(given) {
  return [
    values.choice(['inverse', 'linear', 'inverse_square'], given.model ?? 'inverse'),
    +(given.reference ?? 3),
    +(given.max ?? 64),
    +(given.rolloff ?? 1),
    !!(given.cutoff ?? true),
    !!(given.air_absorption ?? false),
    !!(given.travel_delay ?? false),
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
    +(given.reverb_send ?? 1),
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
