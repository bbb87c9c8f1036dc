// Earshot for the browser. Calls and fields have the names, units and defaults of the C++ headers.

/** In node-space: +X right, +Y up, +Z forward. */
export interface Vec3 { x: number; y: number; z: number }

/** Names one playing sound. Never reused: an old handle, or 0, is a harmless no-op. */
export type SoundHandle = number;

export type Severity = 'info' | 'warning' | 'error';

/** Fixed when a manager is made. A value out of range is reported and replaced by its default. */
export interface Config {
  /** Sounds that are mixed at once; the rest are virtual. Default 256. */
  crowd?: number;
  /** Live sounds in all. Default 262,144. */
  max_sounds?: number;
  /** Decoded audio to keep. Default 64. */
  cache_mb?: number;
  /** Keeps the output within full scale. Default true. */
  limiter?: boolean;
  /** The game's +X is to the left when it looks along +Z, as in WebGL. */
  right_handed?: boolean;
  /** The game's units in one block, which counts as a metre. */
  units_per_node?: number;
  /** Strength of the Doppler effect: 0, the default, is off; 1 is natural. */
  doppler?: number;
  /** In nodes a second. */
  speed_of_sound?: number;
  /** The most blocks that one tick looks up. */
  block_lookups_per_step?: number;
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
  start_at?: number;
  /** `priority` and `attenuation` hold even at their defaults. */
  overrides_pack?: boolean;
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
export interface Material { transmission: number; treble: number; absorption: number }

/** A box of the world, with air all around it. */
export interface Blocks {
  /** The block with the least coordinates. */
  origin: Vec3;
  size: Vec3;
  /** Up to 256. */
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

/** Whether a sound is heard, and if not, why. */
export interface SoundLevel {
  state: 'loading' | 'playing' | 'virtualized' | 'paused' | 'ended';
  /** Never "source" in a browser, which has no OpenAL. */
  level: 'source' | 'crowd' | 'virtualized';
  silence: 'none' | 'out_of_range' | 'over_budget' | 'loading' | 'paused' | 'muted';
}

/** One live sound, as of the last tick. */
export interface SoundInfo extends SoundLevel {
  handle: SoundHandle;
  name: string;
  file: string;
  bus: string;
  age_seconds: number;
  position_seconds: number;
  started_seconds: number | null;
  position: Vec3 | null;
  gain: number;
  pitch: number;
  loop: boolean;
}

/** A sound that is being heard. */
export interface AudibleSound {
  handle: SoundHandle;
  name: string;
  bus: string;
  level: SoundLevel['level'];
  /** With its distance, walls, buses and the listener's gain. */
  heard_gain: number;
  /** A unit vector from the listener: +X to the right ear, +Y up, +Z ahead. */
  direction: Vec3 | null;
}

/** A bus's own settings, as they were set. */
export interface BusInfo {
  parent: string;
  gain: number;
  muted: boolean;
  paused: boolean;
  acoustics: boolean;
}

/** Counters for a debug overlay. */
export interface Stats {
  /** Always 0 in a browser. */
  sources: number;
  crowd: number;
  virtualized: number;
  /** Those of the virtual sounds that the mixer has no time for. */
  shed: number;
  audio_bytes: number;
  open_files: number;
  decoded_frames: number;
  probes: number;
  /** Times that a stream had to wait for the decoder. */
  underruns: number;
  /** Times that the browser's output ran dry; null if it does not tell. */
  device_underruns: number | null;
  dropped_events: number;
  /** A running mean from a clock that counts whole milliseconds. */
  tick_seconds: number;
  vector_target: string;
  /** Frames given to the browser, silent ones included. */
  played_frames: number;
  /** The largest sample since the last `stats()`; 1 is full scale. */
  peak: number;
}

/**
 * For the page's thread. Calls take effect in order, and are sent when the running script ends. A
 * bad number spoils only its own call, and is logged; a value of the wrong shape throws.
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
  /** Sets a sound's occlusion by hand; null returns it to the blocks. */
  setSoundOcclusion(sound: SoundHandle, occlusion: Occlusion | null): void;
  /** Sets the reverb by hand; null returns it to the blocks. */
  setReverb(reverb: Reverb | null): void;
  setUnderwater(underwater: boolean): void;
  // End of generated calls.

  playSound(spec: SoundSpec | string): SoundHandle;
  playSoundAt(spec: SoundSpec | string, position: Vec3, velocity?: Vec3): SoundHandle;
  /** Plays `next` without a position. Once it is loaded, it fades in as `old` fades out. */
  crossfade(old: SoundHandle, next: SoundSpec | string, seconds: number): SoundHandle;

  setListenerGain(gain: number): void;

  /** Turns on block acoustics with a copy of these blocks, or off if null. */
  setBlocks(blocks: Blocks | null): void;
  /** Changes one block of that copy to an index of its palette. */
  setBlock(block: Vec3, kind: number): void;

  /** Sends the calls so far without waiting for the script to end. Optional. */
  step(): void;
  /** Takes the events that have arrived since the last call, oldest first. */
  pollEvents(): SoundEvent[];

  /** The audio clock, in seconds. Like all questions, it sees every earlier call. */
  audioTime(): Promise<number>;
  soundInfo(sound: SoundHandle): Promise<SoundInfo>;
  /** Runs on the audio thread in one piece: with thousands of sounds, use `soundLevels`. */
  listSounds(): Promise<SoundInfo[]>;
  /** The sounds that are being heard, loudest first. */
  audibleSounds(): Promise<AudibleSound[]>;
  /** One answer for each handle, gathered over several ticks. */
  soundLevels(sounds: SoundHandle[]): Promise<SoundLevel[]>;
  busInfo(bus: string): Promise<BusInfo | null>;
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
  Record<'air' | 'stone' | 'wood' | 'glass' | 'wool' | 'water' | 'soil', Material>;
export const reverbs: Record<'none' | 'room' | 'hall' | 'cave', Reverb>;
