#pragma once

/// The questions of sound_manager.hpp and the answers of insight.hpp, for C. earshot.h includes it.
///
/// Text in an answer is valid until the thread calls that function again. A list comes as calls of
/// `each`, before the function returns; an entry is valid during its call, which may call the
/// manager. An empty answer is EARSHOT_NOTHING, and an empty time is negative.

#include "earshot/earshot.h"

#ifdef __cplusplus
extern "C" {
#endif

// Generated answers: see src/bindings.
/// As `earshot::SoundState`.
enum { EARSHOT_LOADING, EARSHOT_PLAYING, EARSHOT_VIRTUAL, EARSHOT_PAUSED, EARSHOT_ENDED };
/// As `earshot::Level`.
enum { EARSHOT_LEVEL_SOURCE, EARSHOT_LEVEL_CROWD, EARSHOT_LEVEL_VIRTUAL, EARSHOT_LEVEL_CLUSTERED };
/// As `earshot::Silence`.
enum {
  EARSHOT_SILENCE_NONE,
  EARSHOT_SILENCE_OUT_OF_RANGE,
  EARSHOT_SILENCE_OVER_BUDGET,
  EARSHOT_SILENCE_LOADING,
  EARSHOT_SILENCE_PAUSED,
  EARSHOT_SILENCE_MUTED,
  EARSHOT_SILENCE_OCCLUDED
};

/// As `earshot::SoundInfo`.
typedef struct earshot_sound_info {
  size_t size;
  int32_t state;
  float gain;
  float pitch;
  double position_seconds;
  const char* file;
  earshot_sound sound;
  const char* name;
  const char* bus;
  int32_t level;
  int32_t silence;
  double age_seconds;
  double started_seconds;
  earshot_vec3 position;
  bool has_position;
  bool loop;
  earshot_occlusion occlusion;
  double path_length;
  earshot_vec3 direction;
  bool has_direction;
} earshot_sound_info;

/// As `earshot::AudibleSound`.
typedef struct earshot_audible_sound {
  size_t size;
  earshot_sound sound;
  const char* name;
  const char* bus;
  int32_t level;
  float heard_gain;
  earshot_vec3 direction;
  bool has_direction;
} earshot_audible_sound;

/// As `earshot::Surroundings`.
typedef struct earshot_surroundings {
  size_t size;
  earshot_reverb reverb;
  float enclosure;
  float sky;
} earshot_surroundings;

/// As `earshot::BusInfo`.
typedef struct earshot_bus_info {
  size_t size;
  float gain;
  bool muted;
  bool paused;
  bool acoustics;
  const char* parent;
} earshot_bus_info;

/// As `earshot::Stats`.
typedef struct earshot_stats {
  size_t size;
  uint64_t sources;
  uint64_t crowd;
  uint64_t virtualized;
  uint64_t audio_bytes;
  uint64_t underruns;
  uint64_t dropped_events;
  double tick_seconds;
  uint64_t shed;
  uint64_t open_files;
  uint64_t decoded_frames;
  uint64_t probes;
  const char* vector_target;
} earshot_stats;
// End of generated answers.

// Generated questions: see src/bindings.
/// The audio clock, in seconds since the manager was made. It never pauses.
EARSHOT_API earshot_status earshot_audio_time(earshot_manager* manager, double* out);
EARSHOT_API earshot_status earshot_get_stats(earshot_manager* manager, earshot_stats* out);
typedef void (*earshot_audible_sound_callback)(void* user, const earshot_audible_sound* entry);
/// The sounds that are being heard, loudest first.
EARSHOT_API earshot_status earshot_audible_sounds(earshot_manager* manager,
                                                  earshot_audible_sound_callback each, void* user);
EARSHOT_API earshot_status earshot_get_surroundings(earshot_manager* manager,
                                                    earshot_surroundings* out);
/// A sound that has ended gives a default `SoundInfo`, whose state is `ended`.
EARSHOT_API earshot_status earshot_get_sound_info(earshot_manager* manager, earshot_sound sound,
                                                  earshot_sound_info* out);
typedef void (*earshot_sound_info_callback)(void* user, const earshot_sound_info* entry);
/// Every live sound, oldest first.
EARSHOT_API earshot_status earshot_list_sounds(earshot_manager* manager,
                                               earshot_sound_info_callback each, void* user);
/// Empty if there is no such bus.
EARSHOT_API earshot_status earshot_get_bus_info(earshot_manager* manager, const char* bus,
                                                earshot_bus_info* out);
EARSHOT_API earshot_status earshot_get_listener_gain(earshot_manager* manager, float* out);
/// The longest member's length in seconds; empty if none has one. Reads the files' headers on
/// the calling thread, unless they are known.
EARSHOT_API earshot_status earshot_get_sound_length(earshot_manager* manager, const char* group,
                                                    double* out);
// End of generated questions.

#ifdef __cplusplus
}
#endif
