#pragma once

/// Earshot for C, and for any language that calls C. Each function mirrors the C++ call of the same
/// name in sound_manager.hpp, which has the details. Any thread may call, unless a comment says
/// otherwise. Text is UTF-8, times are seconds, and distances are in the game's units.
///
/// No function crashes on a null pointer or lets an exception out. A struct that starts with `size`
/// may grow in later versions: set that field to its `sizeof`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "earshot/export.h"

#ifdef __cplusplus
extern "C" {
#endif

// Results.

/// Below zero is a failure, and `earshot_last_error` then says why. A call that only enqueues
/// succeeds even with an unknown name or a bad number: the log and the sound's end event tell.
typedef enum earshot_status {
  EARSHOT_OK = 0,
  EARSHOT_NOTHING = 1,        ///< No failure, but no answer: no event is waiting, for example.
  EARSHOT_BAD_ARGUMENT = -1,  ///< A null pointer, an unset `size` or an unknown enumerator.
  EARSHOT_WRONG_OUTPUT = -2,  ///< The call does not suit the manager's `output`.
  EARSHOT_NO_MEMORY = -3,
  EARSHOT_FAILED = -4,
} earshot_status;

/// The calling thread's latest failure, valid until its next. Never null.
EARSHOT_API const char* earshot_last_error(void);
/// Such as "1.2.3".
EARSHOT_API const char* earshot_version(void);

// The manager.

typedef struct earshot_manager earshot_manager;
/// A playing sound. Never 0 and never reused; an old one is a harmless no-op.
typedef uint64_t earshot_sound;
/// +X is right, +Y up and +Z forward.
typedef struct earshot_vec3 {
  double x, y, z;
} earshot_vec3;
/// A block, or the size of a box of them.
typedef struct earshot_block_pos {
  int64_t x, y, z;
} earshot_block_pos;
/// Gets a text that is valid during the call.
typedef void (*earshot_text_callback)(void* user, const char* text);

enum { EARSHOT_INFO, EARSHOT_WARNING, EARSHOT_ERROR };
typedef void (*earshot_message_callback)(void* user, int32_t severity, const char* text);

/// Where the sound goes: an OpenAL device, the host's audio callback, or an offline render.
enum { EARSHOT_DEVICE, EARSHOT_PULL, EARSHOT_OFFLINE_OPENAL, EARSHOT_OFFLINE_MIXER };
enum { EARSHOT_HRTF_AUTO, EARSHOT_HRTF_ON, EARSHOT_HRTF_OFF };
/// As `earshot::SpeakerLayout`. A frame has 2, 2, 4, 6 or 8 samples.
enum {
  EARSHOT_SPEAKERS_AUTO,
  EARSHOT_SPEAKERS_STEREO,
  EARSHOT_SPEAKERS_QUAD,
  EARSHOT_SPEAKERS_5_1,
  EARSHOT_SPEAKERS_7_1
};

/// The fields of `earshot::Config`, in config.hpp. Start from `earshot_config_init`.
typedef struct earshot_config {
  size_t size;
  int32_t output, hrtf, sources, crowd, max_sounds, rate_hz, block_lookups_per_step;
  bool limiter, right_handed, watch_packs, has_seed;
  double cache_mb, units_per_node, doppler, speed_of_sound;
  uint64_t seed;
  const char* device;         ///< Null for the default.
  earshot_text_callback log;  ///< Called on any thread, one message at a time. Null for stderr.
  void* log_user;
  int32_t speakers;
  earshot_message_callback on_message;  ///< In place of `log`; it gets `log_user` too.
  // Generated config: see src/bindings.
  bool cluster;
  double cluster_gain_db;
  // End of generated config.
} earshot_config;

/// Fills in the defaults. `size` is `sizeof *config`.
EARSHOT_API earshot_status earshot_config_init(earshot_config* config, size_t size);
/// A null `config` means the defaults.
EARSHOT_API earshot_status earshot_create(const earshot_config* config, earshot_manager** out);
/// No other call on the manager may be running. Destroy its walkers and motors first.
EARSHOT_API void earshot_destroy(earshot_manager* manager);
/// Once a frame: starts new sounds at once, and runs the block lookup.
EARSHOT_API earshot_status earshot_step(earshot_manager* manager);

/// Fill interleaved frames for `config->speakers`, on one thread at a time. Not for EARSHOT_DEVICE.
/// With EARSHOT_PULL they never lock, allocate or wait.
EARSHOT_API earshot_status earshot_render(earshot_manager* manager, float* samples, size_t frames);
EARSHOT_API earshot_status earshot_render_int16(earshot_manager* manager, int16_t* samples,
                                                size_t frames);

/// Calls `each` with the name of every output device, before it returns.
EARSHOT_API earshot_status earshot_list_devices(earshot_text_callback each, void* user);

/// The device in use.
typedef struct earshot_device_info {
  size_t size;
  const char* name;  ///< Empty while running silently. Valid until the thread asks again.
  int32_t rate_hz;
  bool hrtf;
  int32_t speakers;
} earshot_device_info;

/// These five are for EARSHOT_DEVICE only.
EARSHOT_API earshot_status earshot_get_device(earshot_manager* manager, earshot_device_info* out);
EARSHOT_API earshot_status earshot_set_device(earshot_manager* manager, const char* name);
EARSHOT_API earshot_status earshot_set_hrtf(earshot_manager* manager, int32_t hrtf);
EARSHOT_API earshot_status earshot_start_capture(earshot_manager* manager, const char* wav,
                                                 uint64_t max_bytes);
EARSHOT_API earshot_status earshot_stop_capture(earshot_manager* manager);

// Sounds and packs.

/// These two name a sound. Bytes are copied; no audio is read yet.
EARSHOT_API earshot_status earshot_load_sound_file(earshot_manager* manager, const char* name,
                                                   const char* path);
EARSHOT_API earshot_status earshot_load_sound_data(earshot_manager* manager, const char* name,
                                                   const void* bytes, size_t count);

/// Bytes that the game reads itself. The functions run on loader threads, even after the manager
/// is gone if a read has stalled: `user` must last until `release`, which may be null.
typedef struct earshot_stream {
  uint64_t bytes;
  /// Copies up to `count` bytes from `offset`, and returns how many. Two may run at once.
  size_t (*read)(void* user, uint64_t offset, void* out, size_t count);
  void (*release)(void* user);
  void* user;
} earshot_stream;
EARSHOT_API earshot_status earshot_load_sound_stream(earshot_manager* manager, const char* name,
                                                     const earshot_stream* stream);

/// These four list files on the calling thread. A `fallback` pack only fills in missing groups.
EARSHOT_API earshot_status earshot_add_sound_pack(earshot_manager* manager, const char* path,
                                                  bool fallback);
EARSHOT_API earshot_status earshot_add_sound_pack_folder(earshot_manager* manager, const char* path,
                                                         bool fallback);
EARSHOT_API earshot_status earshot_remove_sound_pack(earshot_manager* manager, const char* path);
EARSHOT_API earshot_status earshot_reload_sound_packs(earshot_manager* manager);

/// What a group does at `max_instances`.
enum { EARSHOT_REFUSE, EARSHOT_REPLACE_OLDEST, EARSHOT_REPLACE_QUIETEST };

// Specs.

/// What to play and how: an `earshot::SoundSpec`, from sound_spec.hpp. Make it once and play it
/// often, on any manager. Many threads may play a spec at once, but not while one changes it.
typedef struct earshot_spec earshot_spec;
enum { EARSHOT_INVERSE, EARSHOT_LINEAR, EARSHOT_INVERSE_SQUARE };

/// Makes a sound directional. Angles are the cone's full width.
typedef struct earshot_cone {
  earshot_vec3 direction;
  float inner_degrees, outer_degrees, outer_gain;
} earshot_cone;

EARSHOT_API earshot_status earshot_spec_create(const char* name, earshot_spec** out);
/// Sounds that were played with it go on.
EARSHOT_API void earshot_spec_destroy(earshot_spec* spec);

// Each sets the field of its name. Attenuation is in nodes. A null `start_at` starts at once.
// Generated setters: see src/bindings.
/// A group, or a loaded sound. ASCII letter case does not matter.
EARSHOT_API earshot_status earshot_spec_set_name(earshot_spec* spec, const char* name);
/// Above 1, a positional sound carries farther; any other gets louder.
EARSHOT_API earshot_status earshot_spec_set_gain(earshot_spec* spec, float gain);
/// Speed, held within 1/16 to 16.
EARSHOT_API earshot_status earshot_spec_set_pitch(earshot_spec* spec, float pitch);
/// Fade-in, in gain per second; 0 starts at full gain.
EARSHOT_API earshot_status earshot_spec_set_fade(earshot_spec* spec, float fade);
/// Seconds into the sound; negative counts from its end.
EARSHOT_API earshot_status earshot_spec_set_start_time(earshot_spec* spec, double start_time);
EARSHOT_API earshot_status earshot_spec_set_loop(earshot_spec* spec, bool loop);
/// Whether fallback packs and the cue bank may serve it.
EARSHOT_API earshot_status earshot_spec_set_use_local_fallback(earshot_spec* spec,
                                                               bool use_local_fallback);
/// Empty: the pack's choice, or else "sfx".
EARSHOT_API earshot_status earshot_spec_set_bus(earshot_spec* spec, const char* bus);
/// Higher wins when there are too many sounds.
EARSHOT_API earshot_status earshot_spec_set_priority(earshot_spec* spec, int32_t priority);
EARSHOT_API earshot_status earshot_spec_set_cone(earshot_spec* spec, const earshot_cone* cone);
/// The position is in the listener's own frame, and moves with it.
EARSHOT_API earshot_status earshot_spec_set_relative(earshot_spec* spec, bool relative);
/// Start at this `SoundManager::audioTime()`, to the frame. Allow it 0.15 s, and `preload`: a
/// sound that is late joins in at the point it would have reached.
EARSHOT_API earshot_status earshot_spec_set_start_at(earshot_spec* spec, const double* start_at);
/// `priority` and `attenuation` hold even at their defaults.
EARSHOT_API earshot_status earshot_spec_set_overrides_pack(earshot_spec* spec, bool overrides_pack);
/// How strongly it rings in a room: 0 is dry, and 4 the most.
EARSHOT_API earshot_status earshot_spec_set_reverb_send(earshot_spec* spec, float reverb_send);
EARSHOT_API earshot_status earshot_spec_set_attenuation(earshot_spec* spec, int32_t model,
                                                        float reference, float max, float rolloff,
                                                        bool cutoff);
/// The air takes treble: 4.4 dB at 5 kHz for each 100 nodes.
EARSHOT_API earshot_status earshot_spec_set_attenuation_air_absorption(earshot_spec* spec,
                                                                       bool air_absorption);
/// It starts as late as sound takes to come from there.
EARSHOT_API earshot_status earshot_spec_set_attenuation_travel_delay(earshot_spec* spec,
                                                                     bool travel_delay);
// End of generated setters.

// Playing. `out` may be null, and so may any `velocity`, which is then zero.

/// By name, with the default spec.
EARSHOT_API earshot_status earshot_play_sound(earshot_manager* manager, const char* name,
                                              earshot_sound* out);
EARSHOT_API earshot_status earshot_play_sound_at(earshot_manager* manager, const char* name,
                                                 const earshot_vec3* position,
                                                 const earshot_vec3* velocity, earshot_sound* out);
/// With a spec.
EARSHOT_API earshot_status earshot_play_spec(earshot_manager* manager, const earshot_spec* spec,
                                             earshot_sound* out);
EARSHOT_API earshot_status earshot_play_spec_at(earshot_manager* manager, const earshot_spec* spec,
                                                const earshot_vec3* position,
                                                const earshot_vec3* velocity, earshot_sound* out);
/// Plays `next` without a position, fading it in as `old` fades out.
EARSHOT_API earshot_status earshot_crossfade(earshot_manager* manager, earshot_sound old,
                                             const earshot_spec* next, float seconds,
                                             earshot_sound* out);

// Groups, playing sounds, the listener and buses. Every change is ramped.
// Generated calls: see src/bindings.
/// The same for the TOML text of a sound graph.
EARSHOT_API earshot_status earshot_load_sound_graph(earshot_manager* manager, const char* name,
                                                    const char* toml);
/// Makes a loaded sound a member of a group. Packs override such groups.
EARSHOT_API earshot_status earshot_add_sound_to_group(earshot_manager* manager, const char* sound,
                                                      const char* group);
/// Decodes a group (of a stream, its start) and keeps it, so that it starts at once.
EARSHOT_API earshot_status earshot_preload(earshot_manager* manager, const char* group);
/// Undoes `preload`, and frees the group's decoded audio that is not playing.
EARSHOT_API earshot_status earshot_unload(earshot_manager* manager, const char* group);
/// Limits a group, in place of its pack's limit.
EARSHOT_API earshot_status earshot_set_group_limit(earshot_manager* manager, const char* group,
                                                   int32_t max_instances, int32_t when_full,
                                                   double min_interval_seconds);
/// Whether a group's positional sounds form clusters, in place of `Config::cluster` and its pack.
EARSHOT_API earshot_status earshot_set_group_clustering(earshot_manager* manager, const char* group,
                                                        bool cluster);
EARSHOT_API earshot_status earshot_stop_sound(earshot_manager* manager, earshot_sound sound);
/// Moves the gain to `gain` at `step` per second. A fade that reaches zero ends the sound.
EARSHOT_API earshot_status earshot_fade_sound(earshot_manager* manager, earshot_sound sound,
                                              float step, float gain);
/// Moves a sound that was played at a position.
EARSHOT_API earshot_status earshot_update_sound_pos_vel(earshot_manager* manager,
                                                        earshot_sound sound,
                                                        const earshot_vec3* position,
                                                        const earshot_vec3* velocity);
/// Cancels any fade. A gain of zero does not end the sound.
EARSHOT_API earshot_status earshot_set_sound_gain(earshot_manager* manager, earshot_sound sound,
                                                  float gain);
EARSHOT_API earshot_status earshot_set_sound_pitch(earshot_manager* manager, earshot_sound sound,
                                                   float pitch);
/// With the loop off, the sound plays on to the end of its file.
EARSHOT_API earshot_status earshot_set_sound_loop(earshot_manager* manager, earshot_sound sound,
                                                  bool loop);
EARSHOT_API earshot_status earshot_set_sound_cone(earshot_manager* manager, earshot_sound sound,
                                                  const earshot_cone* cone);
EARSHOT_API earshot_status earshot_pause_sound(earshot_manager* manager, earshot_sound sound);
EARSHOT_API earshot_status earshot_resume_sound(earshot_manager* manager, earshot_sound sound);
/// Jumps to a time in the file, counted like `SoundSpec::start_time`.
EARSHOT_API earshot_status earshot_seek_sound(earshot_manager* manager, earshot_sound sound,
                                              double seconds);
/// Sets a named parameter of a sound graph.
EARSHOT_API earshot_status earshot_set_sound_parameter(earshot_manager* manager,
                                                       earshot_sound sound, const char* name,
                                                       float value);
/// Sends a named event to a sound graph. It is dropped while the sound is virtual.
EARSHOT_API earshot_status earshot_send_sound_event(earshot_manager* manager, earshot_sound sound,
                                                    const char* name);
/// `forward` and `up` need not be of length one or square to each other.
EARSHOT_API earshot_status earshot_update_listener(earshot_manager* manager,
                                                   const earshot_vec3* position,
                                                   const earshot_vec3* velocity,
                                                   const earshot_vec3* forward,
                                                   const earshot_vec3* up);
EARSHOT_API earshot_status earshot_set_listener_gain(earshot_manager* manager, float gain);
EARSHOT_API earshot_status earshot_add_bus(earshot_manager* manager, const char* name,
                                           const char* parent);
EARSHOT_API earshot_status earshot_set_bus_gain(earshot_manager* manager, const char* bus,
                                                float gain, float ramp_seconds);
EARSHOT_API earshot_status earshot_set_bus_muted(earshot_manager* manager, const char* bus,
                                                 bool muted);
/// Stops time for the bus and those under it. Sounds played meanwhile wait.
EARSHOT_API earshot_status earshot_pause_bus(earshot_manager* manager, const char* bus);
EARSHOT_API earshot_status earshot_resume_bus(earshot_manager* manager, const char* bus);
/// Stops every sound on the bus and under it.
EARSHOT_API earshot_status earshot_stop_bus(earshot_manager* manager, const char* bus);
/// Lowers `bus` while anything on or under `trigger` is heard.
EARSHOT_API earshot_status earshot_duck_bus(earshot_manager* manager, const char* bus,
                                            const char* trigger, float depth_db,
                                            float attack_seconds, float release_seconds);
/// Whether walls, reverb and water affect a bus. Off for "music" and "ui"; new buses inherit it.
EARSHOT_API earshot_status earshot_set_bus_acoustics(earshot_manager* manager, const char* bus,
                                                     bool enabled);
EARSHOT_API earshot_status earshot_pause_all(earshot_manager* manager);
EARSHOT_API earshot_status earshot_resume_all(earshot_manager* manager);
EARSHOT_API earshot_status earshot_stop_all(earshot_manager* manager);
EARSHOT_API earshot_status earshot_set_block(earshot_manager* manager,
                                             const earshot_block_pos* block, uint8_t id);
/// Forgets all blocks. Those that have not been set are then of this id, which at first is
/// unknown.
EARSHOT_API earshot_status earshot_reset_blocks(earshot_manager* manager, uint8_t id);
/// Multiplies what blocks take from sounds, in decibels: 0 is nothing, 1 the default, 4 the most.
EARSHOT_API earshot_status earshot_set_wall_strength(earshot_manager* manager, float strength);
EARSHOT_API earshot_status earshot_set_underwater(earshot_manager* manager, bool underwater);
// End of generated calls.

// Acoustics. acoustics.hpp explains the fields, and has presets.

typedef struct earshot_material {
  float transmission, treble, absorption;
} earshot_material;
/// A thin block closes only `faces`: 1 and 2 are -X and +X, 4 and 8 are Y, 16 and 32 are Z.
typedef struct earshot_block_kind {
  earshot_material material;
  uint8_t faces;  ///< 0 fills the block.
} earshot_block_kind;
enum { EARSHOT_UNKNOWN_BLOCK = 255 };
typedef struct earshot_occlusion {
  float gain, treble;
} earshot_occlusion;
typedef struct earshot_reverb {
  float level, decay_seconds, treble_decay, delay_seconds;
} earshot_reverb;
/// Says what is at a block. `out` starts as air.
typedef void (*earshot_block_lookup)(void* user, int64_t x, int64_t y, int64_t z,
                                     earshot_material* out);

/// "air", "stone", "wood", "glass", "wool", "water", "soil", "leaves" or "fence".
EARSHOT_API earshot_status earshot_material_preset(const char* name, earshot_material* out);
/// "none", "room", "hall" or "cave".
EARSHOT_API earshot_status earshot_reverb_preset(const char* name, earshot_reverb* out);
/// Turns on block acoustics, or off if `count` is 0. An id is a place in this table of at most 255.
EARSHOT_API earshot_status earshot_set_materials(earshot_manager* manager,
                                                 const earshot_block_kind* kinds, size_t count);
/// Copies a box of ids, X fastest, then Y, then Z. A single id fills the box.
EARSHOT_API earshot_status earshot_set_blocks(earshot_manager* manager,
                                              const earshot_block_pos* origin,
                                              const earshot_block_pos* size, const uint8_t* ids,
                                              size_t count);
/// In place of those. The lookup runs only inside `earshot_step`, on its caller's thread. Null
/// turns it off.
EARSHOT_API earshot_status earshot_set_block_lookup(earshot_manager* manager,
                                                    earshot_block_lookup lookup, void* user);
/// For these two, null gives the choice back to the blocks.
EARSHOT_API earshot_status earshot_set_sound_occlusion(earshot_manager* manager,
                                                       earshot_sound sound,
                                                       const earshot_occlusion* occlusion);
EARSHOT_API earshot_status earshot_set_reverb(earshot_manager* manager,
                                              const earshot_reverb* reverb);

// Events.

enum { EARSHOT_SOUND_ENDED, EARSHOT_DEVICE_LOST, EARSHOT_DEVICE_OPENED };
/// Why a sound ended; see events.hpp.
enum {
  EARSHOT_END_FINISHED,
  EARSHOT_END_STOPPED,
  EARSHOT_END_FADED,
  EARSHOT_END_STOLEN,
  EARSHOT_END_REFUSED,
  EARSHOT_END_NOT_FOUND,
  EARSHOT_END_CANNOT_DECODE,
  EARSHOT_END_BAD_ARGUMENT,
};

/// Each sound ends with exactly one event.
typedef struct earshot_event {
  size_t size;
  int32_t kind, reason;
  earshot_sound sound;
  const char* name;        ///< The file chosen, an unknown name, or the device.
  double started_seconds;  ///< Negative if the sound never started.
  double seconds;
} earshot_event;

/// Takes the oldest event, or returns EARSHOT_NOTHING. Its name is valid until the thread asks
/// again.
EARSHOT_API earshot_status earshot_poll_event(earshot_manager* manager, earshot_event* out);

#ifdef __cplusplus
}
#endif

#include "earshot/earshot_helpers.h"
#include "earshot/earshot_insight.h"
