// The calls of the C++ SoundManager, in the form that wasm/calls.cpp reads. See earshot.d.ts.

import * as answers from './answers.js';
import { setSmallWorld } from './small_world.js';
import * as specs from './specs.js';
import * as values from './values.js';

/** @import * as Api from './earshot.js' */
/** @import { Gate } from './gate.js' */
/** @import { Link } from './link.js' */
/** @import { Value } from './wire.js' */

const { vec3, ZERO } = values;
const LEVELS_PER_QUESTION = 256;

/**
 * @param {AudioContext} context @param {Link} link @param {Gate} gate
 * @param {boolean} ownsContext
 * @returns {Api.SoundManager}
 */
export function makeSoundManager(context, link, gate, ownsContext) {
  // The engine numbers sounds in the order of their calls too, so a handle needs no round trip.
  let lastHandle = 0;
  /** @param {Value[]} call */
  const send = (...call) => link.send(call);
  /** @param {Value[]} call */
  const play = (...call) => {
    link.send(call);
    return ++lastHandle;
  };

  /** @type {Api.SoundManager} */
  const manager = {
    context,
    node: link.node,

    async loadSoundFile(name, url) {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
      manager.loadSoundData(name, await response.arrayBuffer());
    },
    loadSoundData(name, bytes) {
      const view = ArrayBuffer.isView(bytes)
        ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes);
      send('loadSoundData', String(name), link.store(view));
    },

    // Generated calls: see src/bindings.
    loadSoundGraph: (name, toml) => send('loadSoundGraph', String(name), String(toml)),
    addSoundToGroup: (sound, group) => send('addSoundToGroup', String(sound), String(group)),
    preload: (group) => send('preload', String(group)),
    unload: (group) => send('unload', String(group)),
    setGroupLimit: (group, limit) => send('setGroupLimit', String(group),
      ...specs.groupLimit(limit)),
    setGroupClustering: (group, cluster) => send('setGroupClustering', String(group), !!cluster),
    stopSound: (sound) => send('stopSound', +sound),
    fadeSound: (sound, step, gain) => send('fadeSound', +sound, +step, +gain),
    updateSoundPosVel: (sound, position, velocity = { x: 0, y: 0, z: 0 }) =>
      send('updateSoundPosVel', +sound, ...values.vec3(position), ...values.vec3(velocity)),
    setSoundGain: (sound, gain) => send('setSoundGain', +sound, +gain),
    setSoundPitch: (sound, pitch) => send('setSoundPitch', +sound, +pitch),
    setSoundLoop: (sound, loop) => send('setSoundLoop', +sound, !!loop),
    setSoundCone: (sound, cone) => send('setSoundCone', +sound, ...specs.cone(cone)),
    pauseSound: (sound) => send('pauseSound', +sound),
    resumeSound: (sound) => send('resumeSound', +sound),
    seekSound: (sound, seconds) => send('seekSound', +sound, +seconds),
    setSoundParameter: (sound, name, value) => send('setSoundParameter', +sound, String(name),
      +value),
    sendSoundEvent: (sound, name) => send('sendSoundEvent', +sound, String(name)),
    updateListener: (position, velocity, forward, up) => send('updateListener',
      ...values.vec3(position), ...values.vec3(velocity), ...values.vec3(forward),
      ...values.vec3(up)),
    addBus: (name, parent = 'master') => send('addBus', String(name), String(parent)),
    setBusGain: (bus, gain, ramp_seconds = 0) => send('setBusGain', String(bus), +gain,
      +ramp_seconds),
    setBusMuted: (bus, muted) => send('setBusMuted', String(bus), !!muted),
    pauseBus: (bus) => send('pauseBus', String(bus)),
    resumeBus: (bus) => send('resumeBus', String(bus)),
    stopBus: (bus) => send('stopBus', String(bus)),
    duckBus: (bus, trigger, ducking = {}) => send('duckBus', String(bus), String(trigger),
      ...specs.ducking(ducking)),
    setBusAcoustics: (bus, enabled) => send('setBusAcoustics', String(bus), !!enabled),
    pauseAll: () => send('pauseAll'),
    resumeAll: () => send('resumeAll'),
    stopAll: () => send('stopAll'),
    setBlock: (block, id) => send('setBlock', ...values.vec3(block), +id),
    resetBlocks: (id) => send('resetBlocks', +id),
    setWallStrength: (strength) => send('setWallStrength', +strength),
    setSoundOcclusion: (sound, occlusion) => send('setSoundOcclusion', +sound,
      ...values.occlusion(occlusion)),
    setReverb: (reverb) => send('setReverb', ...values.reverb(reverb)),
    setUnderwater: (underwater) => send('setUnderwater', !!underwater),
    audioTime: () => link.ask('audioTime', [], (from) => from.number()),
    audibleSounds: () => link.ask('audibleSounds', [], (from) =>
      from.list(() => answers.audibleSound(from))),
    surroundings: () => link.ask('surroundings', [], (from) => answers.surroundings(from)),
    soundInfo: (sound) => link.ask('soundInfo', [+sound], (from) => answers.soundInfo(from)),
    listSounds: () => link.ask('listSounds', [], (from) =>
      from.list(() => answers.soundInfo(from))),
    busInfo: (bus) => link.ask('busInfo', [String(bus)], (from) =>
      from.optional(() => answers.busInfo(from))),
    // End of generated calls.

    playSound: (spec) => play('playSound', ...specs.spec(spec)),
    playSoundAt: (spec, position, velocity = ZERO) =>
      play('playSoundAt', ...specs.spec(spec), ...vec3(position), ...vec3(velocity)),
    crossfade: (old, next, seconds) => play('crossfade', +old, ...specs.spec(next), +seconds),

    setListenerGain: (gain) => send('setListenerGain', +gain),

    setMaterials: (materials) => send('setMaterials', ...values.materials(materials)),
    /** @param {Api.Vec3 | Api.Blocks | null} first @param {Api.Vec3} [size]
     * @param {Uint8Array} [ids] */
    setBlocks(first, size, ids) {
      if (!size) return setSmallWorld(manager, /** @type {Api.Blocks | null} */ (first));
      const origin = vec3(/** @type {Api.Vec3} */ (first));
      return send('setBlocks', ...origin, ...vec3(size), values.ids(ids));
    },

    step: () => link.flush(),
    pollEvents: () => link.events.splice(0),

    async soundLevels(sounds) {
      const parts = [];
      for (let first = 0; first < sounds.length; first += LEVELS_PER_QUESTION) {
        const part = sounds.slice(first, first + LEVELS_PER_QUESTION).map(Number);
        parts.push(link.ask('soundLevels', [part.length, ...part],
          (from) => part.map(() => answers.soundLevel(from)), part.length));
      }
      return (await Promise.all(parts)).flat();
    },
    listenerGain: () => link.ask('listenerGain', [], (from) => from.number()),
    soundLength: (group) =>
      link.ask('soundLength', [String(group)], (from) => from.optional(() => from.number())),
    async stats() {
      const stats = await link.ask('stats', [], (from) =>
        ({ ...answers.stats(from), played_frames: from.number(), peak: from.number() }));
      stats.dropped_events += link.droppedEvents;
      const { playbackStats } = /** @type {{playbackStats?: {underrunEvents: number}}} */ (context);
      return { ...stats, device_underruns: playbackStats?.underrunEvents ?? null };
    },

    setMuted: (muted) => gate.setMuted(!!muted),
    suspend: () => gate.suspend(),
    resume: () => gate.resume(),
    async close() {
      gate.close();
      link.close();
      if (ownsContext && context.state !== 'closed') await context.close();
    },
  };
  return manager;
}
