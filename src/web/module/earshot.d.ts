// Earshot for the browser. Calls and fields have the names, units and defaults of the C++ headers.

/** In node-space: +X right, +Y up, +Z forward. */
export interface Vec3 { x: number; y: number; z: number }

/** Names one playing sound. Never reused: an old handle, or 0, is a harmless no-op. */
export type SoundHandle = number;

export type Severity = 'info' | 'warning' | 'error';

/** Fixed when a manager is made. A value out of range is reported and replaced by its default. */
export interface Config {
  // Generated config: see src/bindings.
  /** Sounds that are mixed at once: 0 to 65,536. Default 256. */
  crowd?: number;
  /** Live sounds in all: 1 to 16,777,216. Default 262144. */
  max_sounds?: number;
  /** Decoded audio to keep, besides what is playing: 0 to 1e9. Default 64. */
  cache_mb?: number;
  /** Keeps the output within full scale. Default true. */
  limiter?: boolean;
  /** The game's +X is to the left when it looks along +Z. */
  right_handed?: boolean;
  /** The game's units in one block, which counts as a metre: 0.0001 to 1e6. Default 1. */
  units_per_node?: number;
  /** Strength of the Doppler effect, where 1 is natural: 0 to 100. */
  doppler?: number;
  /** In nodes a second: 0.001 to 1e9. Default 343. */
  speed_of_sound?: number;
  /** The most that one `step()` looks up: 2,048 to 1e8. Default 8192. */
  block_lookups_per_step?: number;
  /** The positional sounds of a group add up to a ceiling, and play through a few voices. Default
   * true. */
  cluster?: boolean;
  /** That ceiling, above the loudest of them alone: 0 to 60. Default 6. */
  cluster_gain_db?: number;
  // End of generated config.
  /** For random choices. Default: different each run. */
  seed?: number;
  /** Gets each message. Default: `console.warn`. */
  log?: (message: string, severity: Severity) => void;
  /** The game's own context. Default: a new one, at the device's rate. */
  context?: AudioContext;
  /** Default: `earshot.wasm`, beside this module. */
  wasm_url?: string | URL;
  /** Keeps sounding in a hidden tab. */
  play_when_hidden?: boolean;
}

// sound_spec.hpp says more of these.
// Generated structs: see src/bindings.

export interface Attenuation {
  /** Default 'inverse'. */
  model?: 'inverse' | 'linear' | 'inverse_square';
  /** Full level up to this distance. Default 3. */
  reference?: number;
  /** No further change beyond this distance. Default 64. */
  max?: number;
  /** Steepness; 0 is flat. Default 1. */
  rolloff?: number;
  /** Taper a curve that would not reach zero, from 0.75 × max to max. Default true. */
  cutoff?: boolean;
  /** The air takes treble: 4.4 dB at 5 kHz for each 100 nodes. */
  air_absorption?: boolean;
  /** It starts as late as sound takes to come from there. */
  travel_delay?: boolean;
}

export interface Cone {
  /** Default { x: 0, y: 0, z: 1 }. */
  direction?: Vec3;
  /** Full level inside this angle. Default 360. */
  inner_degrees?: number;
  /** `outer_gain` outside this angle. Default 360. */
  outer_degrees?: number;
  outer_gain?: number;
}

export interface SoundSpec {
  /** A group, or a loaded sound. ASCII letter case does not matter. */
  name: string;
  /** Above 1, a positional sound carries farther; any other gets louder. Default 1. */
  gain?: number;
  /** Speed, held within 1/16 to 16. Default 1. */
  pitch?: number;
  /** Fade-in, in gain per second; 0 starts at full gain. */
  fade?: number;
  /** Seconds into the sound; negative counts from its end. */
  start_time?: number;
  loop?: boolean;
  /** Whether fallback packs and the cue bank may serve it. Default true. */
  use_local_fallback?: boolean;
  /** Empty: the pack's choice, or else "sfx". */
  bus?: string;
  /** Higher wins when there are too many sounds. */
  priority?: number;
  attenuation?: Attenuation;
  cone?: Cone;
  /** The position is in the listener's own frame, and moves with it. */
  relative?: boolean;
  /** Start at this `audioTime()`, to the frame. Allow it 0.15 s, and `preload`: a sound that is
   * late joins in at the point it would have reached. */
  start_at?: number | null;
  /** `priority` and `attenuation` hold even at their defaults. */
  overrides_pack?: boolean;
  /** How strongly it rings in a room: 0 is dry, and 4 the most. Default 1. */
  reverb_send?: number;
}

export interface GroupLimit {
  /** 0 is unlimited. */
  max_instances?: number;
  /** Default 'replace_oldest'. */
  when_full?: 'refuse' | 'replace_oldest' | 'replace_quietest';
  /** A start sooner than this after the last one is refused. */
  min_interval_seconds?: number;
}

export interface Ducking {
  /** How far down; 0 removes the rule. Default 12. */
  depth_db?: number;
  /** Default 0.05. */
  attack_seconds?: number;
  /** Default 0.5. */
  release_seconds?: number;
}
// End of generated structs.

/** What one block does to sound. All values are from 0 to 1. */
export interface Material {
  transmission: number;
  treble: number;
  absorption: number;
  /** For a thin block, such as a door: the sum of the `faces` that it closes. */
  faces?: number;
}

/** A box of the world, with air all around it. */
export interface Blocks {
  /** The block with the least coordinates. */
  origin: Vec3;
  size: Vec3;
  /** Up to 254. */
  palette: Material[];
  /** Indices into the palette. X runs fastest, then Z, then Y. */
  cells: Uint8Array;
}

/** What lies between a sound and the listener. Both values are from 0 to 1. */
export interface Occlusion { gain?: number; treble?: number }

/** The echo of the listener's surroundings. */
export interface Reverb {
  level?: number;
  decay_seconds?: number;
  treble_decay?: number;
  delay_seconds?: number;
}

export type EndReason = 'finished' | 'stopped' | 'faded' | 'stolen' | 'refused' | 'not_found' |
  'cannot_decode' | 'bad_argument';

/** Exactly one for each sound. Times are `audioTime()` seconds. */
export interface SoundEvent {
  kind: 'sound_ended';
  handle: SoundHandle;
  reason: EndReason;
  /** The file that was chosen. */
  name: string;
  started_seconds: number | null;
  seconds: number;
}

// insight.hpp says more of these.
// Generated answers: see src/bindings.

export interface SoundInfo {
  handle: SoundHandle;
  /** Its group, in lower case. */
  name: string;
  /** The member that was chosen. */
  file: string;
  bus: string;
  state: 'loading' | 'playing' | 'virtualized' | 'paused' | 'ended';
  level: 'source' | 'crowd' | 'virtualized' | 'clustered';
  silence: 'none' | 'out_of_range' | 'over_budget' | 'loading' | 'paused' | 'muted' | 'occluded';
  /** Since it was asked for. */
  age_seconds: number;
  /** How far into the file it is. */
  position_seconds: number;
  /** When it started, in `audioTime()`. */
  started_seconds: number | null;
  position: Vec3 | null;
  /** Its own, with the fade so far. */
  gain: number;
  pitch: number;
  loop: boolean;
  /** All that blocks take from it, the longer way included. */
  occlusion: Required<Occlusion>;
  /** Of the way by which most of it comes, in the game's units. */
  path_length: number;
  /** From where it arrives, as `AudibleSound.direction`. */
  direction: Vec3 | null;
}

export interface AudibleSound {
  handle: SoundHandle;
  /** Its group, in lower case. */
  name: string;
  bus: string;
  level: 'source' | 'crowd' | 'virtualized' | 'clustered';
  /** With its distance, walls, buses and the listener's gain. */
  heard_gain: number;
  /** A unit vector from the listener: +X to the right ear, +Y up, +Z ahead. `null` without a
   * position. */
  direction: Vec3 | null;
}

export interface Surroundings {
  /** The one that is heard, which may have been set by hand. */
  reverb: Required<Reverb>;
  /** 0 in a field, and 1 in a closed room. */
  enclosure: number;
  /** How much open sky is in reach by air: 1 in a field, 0 in a sealed cave. */
  sky: number;
}

export interface BusInfo {
  parent: string;
  gain: number;
  muted: boolean;
  paused: boolean;
  acoustics: boolean;
}

export interface Stats {
  /** Sounds at `Level.source`. */
  sources: number;
  /** The other sounds that are heard. */
  crowd: number;
  /** All other live sounds, those at `Level.clustered` included. */
  virtualized: number;
  /** Those of them that there is no time to mix or load. */
  shed: number;
  /** Decoded audio. */
  audio_bytes: number;
  open_files: number;
  /** Since the start, like all the counts below. */
  decoded_frames: number;
  /** Files whose format and length were read. */
  probes: number;
  /** Gaps, because the mixer or a stream was late. */
  underruns: number;
  /** Lost because the game did not poll. */
  dropped_events: number;
  /** What a tick has cost of late. */
  tick_seconds: number;
  /** The mixer's instruction set, such as "AVX2". */
  vector_target: string;
}
// End of generated answers.

/** Whether a sound is heard, and if not, why. */
export type SoundLevel = Pick<SoundInfo, 'state' | 'level' | 'silence'>;

/** What only a browser counts. There, `sources` is 0, and `tick_seconds` is from a coarse clock. */
export interface Stats {
  /** Gaps that the browser reports; null where it does not. */
  device_underruns: number | null;
  /** Frames given to the browser, silent ones included. */
  played_frames: number;
  /** The largest sample since the last `stats()`; 1 is full scale. */
  peak: number;
}

/**
 * For the page's thread. Calls take effect in order, and are sent when the running script ends. A
 * question sees every earlier call. A bad number spoils only its own call, and is logged; a value
 * of the wrong shape throws.
 */
export interface SoundManager {
  readonly context: AudioContext;
  /** The stereo output, which is connected to the context's destination. */
  readonly node: AudioWorkletNode;

  /** Fetches an Ogg Vorbis file, and names it. Rejects if it cannot be fetched. */
  loadSoundFile(name: string, url: string | URL): Promise<void>;
  /** Names a copy of an Ogg Vorbis file's bytes. A name given again is replaced. */
  loadSoundData(name: string, bytes: ArrayBuffer | ArrayBufferView): void;

  // Generated calls: see src/bindings.
  /** The same for the TOML text of a sound graph. */
  loadSoundGraph(name: string, toml: string): void;
  /** Makes a loaded sound a member of a group. Packs override such groups. */
  addSoundToGroup(sound: string, group: string): void;
  /** Decodes a group (of a stream, its start) and keeps it, so that it starts at once. */
  preload(group: string): void;
  /** Undoes `preload`, and frees the group's decoded audio that is not playing. */
  unload(group: string): void;
  /** Limits a group, in place of its pack's limit. */
  setGroupLimit(group: string, limit: GroupLimit): void;
  /** Whether a group's positional sounds form clusters, in place of `Config.cluster` and its pack.
   * */
  setGroupClustering(group: string, cluster: boolean): void;
  stopSound(sound: SoundHandle): void;
  /** Moves the gain to `gain` at `step` per second. A fade that reaches zero ends the sound. */
  fadeSound(sound: SoundHandle, step: number, gain: number): void;
  /** Moves a sound that was played at a position. */
  updateSoundPosVel(sound: SoundHandle, position: Vec3, velocity?: Vec3): void;
  /** Cancels any fade. A gain of zero does not end the sound. */
  setSoundGain(sound: SoundHandle, gain: number): void;
  setSoundPitch(sound: SoundHandle, pitch: number): void;
  /** With the loop off, the sound plays on to the end of its file. */
  setSoundLoop(sound: SoundHandle, loop: boolean): void;
  setSoundCone(sound: SoundHandle, cone: Cone): void;
  pauseSound(sound: SoundHandle): void;
  resumeSound(sound: SoundHandle): void;
  /** Jumps to a time in the file, counted like `SoundSpec.start_time`. */
  seekSound(sound: SoundHandle, seconds: number): void;
  /** Sets a named parameter of a sound graph. */
  setSoundParameter(sound: SoundHandle, name: string, value: number): void;
  /** Sends a named event to a sound graph. It is dropped while the sound is virtual. */
  sendSoundEvent(sound: SoundHandle, name: string): void;
  /** `forward` and `up` need not be of length one or square to each other. */
  updateListener(position: Vec3, velocity: Vec3, forward: Vec3, up: Vec3): void;
  addBus(name: string, parent?: string): void;
  setBusGain(bus: string, gain: number, ramp_seconds?: number): void;
  setBusMuted(bus: string, muted: boolean): void;
  /** Stops time for the bus and those under it. Sounds played meanwhile wait. */
  pauseBus(bus: string): void;
  resumeBus(bus: string): void;
  /** Stops every sound on the bus and under it. */
  stopBus(bus: string): void;
  /** Lowers `bus` while anything on or under `trigger` is heard. */
  duckBus(bus: string, trigger: string, ducking?: Ducking): void;
  /** Whether walls, reverb and water affect a bus. Off for "music" and "ui"; new buses inherit it.
   * */
  setBusAcoustics(bus: string, enabled: boolean): void;
  pauseAll(): void;
  resumeAll(): void;
  stopAll(): void;
  setBlock(block: Vec3, id: number): void;
  /** Forgets all blocks. Those that have not been set are then of this id, which at first is
   * unknown. */
  resetBlocks(id: number): void;
  /** Multiplies what blocks take from sounds, in decibels: 0 is nothing, 1 the default, 4 the most.
   * */
  setWallStrength(strength: number): void;
  /** Sets a sound's occlusion by hand; `null` returns it to the blocks. */
  setSoundOcclusion(sound: SoundHandle, occlusion: Occlusion | null): void;
  /** Sets the reverb by hand; `null` returns it to the blocks. */
  setReverb(reverb: Reverb | null): void;
  setUnderwater(underwater: boolean): void;
  /** The audio clock, in seconds since the manager was made. It never pauses. */
  audioTime(): Promise<number>;
  /** The sounds that are being heard, loudest first. */
  audibleSounds(): Promise<AudibleSound[]>;
  surroundings(): Promise<Surroundings>;
  /** A sound that has ended gives a default `SoundInfo`, whose state is `ended`. */
  soundInfo(sound: SoundHandle): Promise<SoundInfo>;
  /** Every live sound, oldest first. */
  listSounds(): Promise<SoundInfo[]>;
  /** `null` if there is no such bus. */
  busInfo(bus: string): Promise<BusInfo | null>;
  // End of generated calls.

  playSound(spec: SoundSpec | string): SoundHandle;
  playSoundAt(spec: SoundSpec | string, position: Vec3, velocity?: Vec3): SoundHandle;
  /** Plays `next` without a position. Once it is loaded, it fades in as `old` fades out. */
  crossfade(old: SoundHandle, next: SoundSpec | string, seconds: number): SoundHandle;

  setListenerGain(gain: number): void;

  /** Turns on block acoustics, or off if empty. An id is a place in this table of at most 255. */
  setMaterials(materials: Material[]): void;
  /** Copies a box of ids, X fastest, then Y, then Z. A single id fills the box. */
  setBlocks(origin: Vec3, size: Vec3, ids: Uint8Array): void;
  /** Replaces the materials and all blocks with one small world; null turns block acoustics off. */
  setBlocks(blocks: Blocks | null): void;

  /** Sends the calls so far without waiting for the script to end. Optional. */
  step(): void;
  /** Takes the events that have arrived since the last call, oldest first. */
  pollEvents(): SoundEvent[];

  /** Gathered over several ticks, where `listSounds` holds up the audio thread in one piece. */
  soundLevels(sounds: SoundHandle[]): Promise<SoundLevel[]>;
  listenerGain(): Promise<number>;
  /** The longest member's length in seconds; null if none has one. */
  soundLength(group: string): Promise<number | null>;
  stats(): Promise<Stats>;

  /** Silences all. Sounds keep time; at the end, short one-shots are dropped and loops ramp in. */
  setMuted(muted: boolean): void;
  /** The same, and lets go of the device until `resume`. */
  suspend(): Promise<void>;
  resume(): Promise<void>;
  /** Ends the threads. Later calls do nothing, and questions reject. */
  close(): Promise<void>;
}

/** Resolves without waiting for a gesture. Sound starts with the first click, touch or key. */
export function createSoundManager(config?: Config): Promise<SoundManager>;

export const materials:
  Record<'air' | 'stone' | 'wood' | 'glass' | 'wool' | 'water' | 'soil' | 'leaves' | 'fence',
    Material>;
export const faces:
  Record<'minus_x' | 'plus_x' | 'minus_y' | 'plus_y' | 'minus_z' | 'plus_z', number>;
export const reverbs: Record<'none' | 'room' | 'hall' | 'cave', Reverb>;
