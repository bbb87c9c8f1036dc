#pragma once

/// The C functions that stand beside the manager. earshot.h includes this file.

#include "earshot/earshot.h"

#ifdef __cplusplus
extern "C" {
#endif

// Helpers, from helpers.hpp. Use each on one thread at a time.

/// Makes footsteps from the distance covered on the ground.
typedef struct earshot_walker earshot_walker;
/// The surface is appended to the spec's name; null means "footstep_". A move longer than
/// `teleport` in one update is no walk.
EARSHOT_API earshot_status earshot_walker_create(earshot_manager* manager, const earshot_spec* spec,
                                                 double stride, double teleport,
                                                 earshot_walker** out);
EARSHOT_API void earshot_walker_destroy(earshot_walker* walker);
EARSHOT_API earshot_status earshot_walker_update(earshot_walker* walker, const earshot_vec3* feet,
                                                 bool on_ground, const char* surface);

/// One loop whose pitch and gain follow a speed.
typedef struct earshot_motor earshot_motor;
/// A null spec means "motor".
EARSHOT_API earshot_status earshot_motor_create(earshot_manager* manager, const earshot_spec* spec,
                                                double top_speed, earshot_motor** out);
/// The rest of `Motor::Settings`.
EARSHOT_API earshot_status earshot_motor_set_response(earshot_motor* motor, float idle_pitch,
                                                      float top_pitch, float idle_gain,
                                                      float top_gain, float release_seconds);
EARSHOT_API void earshot_motor_destroy(earshot_motor* motor);
EARSHOT_API earshot_status earshot_motor_update(earshot_motor* motor, bool on,
                                                const earshot_vec3* position,
                                                const earshot_vec3* velocity);

/// The conversions of volume.hpp.
EARSHOT_API float earshot_decibels_to_gain(float decibels);
EARSHOT_API float earshot_gain_to_decibels(float gain);
EARSHOT_API float earshot_slider_to_gain(float slider);
EARSHOT_API float earshot_gain_to_slider(float gain);

// Files.

/// Gets one problem of a pack. With EARSHOT_ERROR the sound cannot be played.
typedef void (*earshot_problem_callback)(void* user, const char* path, int32_t severity,
                                         const char* cause, const char* cure);
/// Decodes every sound of a folder or a zip, and then calls `each`. See pack_check.hpp.
EARSHOT_API earshot_status earshot_check_pack(const char* path, earshot_problem_callback each,
                                              void* user);

/// Writes a float WAV. A file already at the path survives until `earshot_wav_finish` succeeds.
typedef struct earshot_wav earshot_wav;
EARSHOT_API earshot_status earshot_wav_create(const char* path, int32_t rate_hz, int32_t channels,
                                              earshot_wav** out);
EARSHOT_API earshot_status earshot_wav_write(earshot_wav* wav, const float* samples, size_t count);
EARSHOT_API earshot_status earshot_wav_finish(earshot_wav* wav);
EARSHOT_API void earshot_wav_destroy(earshot_wav* wav);

#ifdef __cplusplus
}
#endif
