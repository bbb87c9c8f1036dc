// Earshot for the browser. earshot.d.ts describes all of it.

import { Gate } from './gate.js';
import { Link } from './link.js';
import { makeSoundManager } from './sound_manager.js';

/** @import * as Api from './earshot.js' */

/** @type {typeof Api.materials} */
export const materials = {
  air: { transmission: 1, treble: 1, absorption: 0 },
  stone: { transmission: 0.5, treble: 0.15, absorption: 0.05 },
  wood: { transmission: 0.65, treble: 0.3, absorption: 0.2 },
  glass: { transmission: 0.75, treble: 0.5, absorption: 0.08 },
  wool: { transmission: 0.5, treble: 0.1, absorption: 0.8 },
  water: { transmission: 0.9, treble: 0.6, absorption: 0.03 },
  soil: { transmission: 0.45, treble: 0.12, absorption: 0.4 },
  leaves: { transmission: 0.98, treble: 0.92, absorption: 0.5 },
  fence: { transmission: 0.96, treble: 0.9, absorption: 0.2 },
};

/** @type {typeof Api.faces} */
export const faces = { minus_x: 1, plus_x: 2, minus_y: 4, plus_y: 8, minus_z: 16, plus_z: 32 };

/** @type {typeof Api.reverbs} */
export const reverbs = {
  none: {},
  room: { level: 0.35, decay_seconds: 0.5, treble_decay: 0.7, delay_seconds: 0.005 },
  hall: { level: 0.45, decay_seconds: 1.8, treble_decay: 0.7, delay_seconds: 0.025 },
  cave: { level: 0.6, decay_seconds: 4, treble_decay: 0.8, delay_seconds: 0.04 },
};

/** @param {Api.Config} config @returns {Promise<Api.SoundManager>} */
export async function createSoundManager(config = {}) {
  // Ticks share the audio thread, and the smallest buffer would leave them no room.
  const context = config.context ?? new AudioContext({ latencyHint: 0.02 });
  try {
    const link = await Link.open(context, config);
    const gate = new Gate(context, link, config.play_when_hidden ?? false);
    link.node.connect(context.destination);
    const manager = makeSoundManager(context, link, gate, !config.context);
    await manager.audioTime(); // Fails if the worklet did.
    return manager;
  } catch (error) {
    if (!config.context) await context.close();
    throw error;
  }
}
