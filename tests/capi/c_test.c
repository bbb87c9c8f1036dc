// The C API, from real C. It exits with 1 if any check fails.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <earshot/earshot.h>

static int failures = 0;

static void check(bool holds, const char* claim, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s (last error: %s)\n", line, claim, earshot_last_error());
  ++failures;
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define DO(call) CHECK((call) == EARSHOT_OK)

enum { kLeft, kRight };
static const char* const kHum = "nodes.out = { type = 'sine', hz = 1000, gain = 0.5 }";
static const earshot_vec3 kAhead = {0, 0, 3};

static void countMessage(void* count, const char* message) {
  if (strstr(message, "no_such_sound") != NULL) ++*(int*)count;
}

static earshot_manager* makeManager(int32_t output, int* message_count) {
  earshot_config config;
  earshot_manager* sound = NULL;
  DO(earshot_config_init(&config, sizeof config));
  config.output = output;
  config.log = message_count != NULL ? countMessage : NULL;
  config.log_user = message_count;
  DO(earshot_create(&config, &sound));
  DO(earshot_load_sound_graph(sound, "hum", kHum));
  return sound;
}

/// Runs for half a second, and gives one ear's peak at the end of it.
static float settledPeak(earshot_manager* sound, int ear) {
  enum { kFrames = 800 };
  float stereo[2 * kFrames];
  float peak = 0;
  for (int i = 0; i < 30; ++i) {
    DO(earshot_step(sound));
    DO(earshot_render(sound, stereo, kFrames));
  }
  for (int i = 0; i < kFrames; ++i) peak = fmaxf(peak, fabsf(stereo[2 * i + ear]));
  return peak;
}

static bool isNear(float value, float wanted) { return fabsf(value - wanted) <= 0.05F * wanted; }

static void playsInSpaceAndEnds(int32_t output) {
  const earshot_vec3 right = {2, 0, 0};
  const earshot_vec3 left = {-2, 0, 0};
  earshot_manager* sound = makeManager(output, NULL);
  earshot_sound hum = 0;
  earshot_event event = {.size = sizeof event};
  earshot_sound_info info = {.size = sizeof info};

  DO(earshot_play_sound_at(sound, "hum", &right, NULL, &hum));
  CHECK(settledPeak(sound, kRight) > 3 * settledPeak(sound, kLeft));
  DO(earshot_update_sound_pos_vel(sound, hum, &left, NULL));
  CHECK(settledPeak(sound, kLeft) > 3 * settledPeak(sound, kRight));
  DO(earshot_get_sound_info(sound, hum, &info));
  CHECK(info.state == EARSHOT_PLAYING && info.position_seconds > 1.5);

  CHECK(earshot_poll_event(sound, &event) == EARSHOT_NOTHING);
  DO(earshot_fade_sound(sound, hum, 10, 0));
  CHECK(settledPeak(sound, kLeft) < 1e-6F);
  DO(earshot_poll_event(sound, &event));
  CHECK(event.sound == hum && event.reason == EARSHOT_END_FADED);
  earshot_destroy(sound);
}

static void specsAndBusesSetTheLevel(void) {
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  earshot_spec* spec = NULL;
  earshot_bus_info bus = {.size = sizeof bus};
  DO(earshot_add_bus(sound, "voice", "sfx"));
  DO(earshot_spec_create("hum", &spec));
  DO(earshot_spec_set_bus(spec, "voice"));
  DO(earshot_spec_set_gain(spec, 0.5F));
  DO(earshot_spec_set_attenuation(spec, EARSHOT_LINEAR, 1, 5, 1, true));
  DO(earshot_play_spec_at(sound, spec, &kAhead, NULL, NULL));
  earshot_spec_destroy(spec);
  CHECK(isNear(settledPeak(sound, kLeft), 0.3536F / 4));

  DO(earshot_set_bus_gain(sound, "voice", 0.5F, 0));
  CHECK(isNear(settledPeak(sound, kLeft), 0.3536F / 8));
  DO(earshot_pause_bus(sound, "voice"));
  CHECK(settledPeak(sound, kLeft) == 0);
  DO(earshot_get_bus_info(sound, "voice", &bus));
  CHECK(bus.gain == 0.5F && bus.paused && !bus.muted);
  CHECK(earshot_get_bus_info(sound, "nowhere", &bus) == EARSHOT_NOTHING);
  earshot_destroy(sound);
}

static void wallAhead(void* material, int64_t x, int64_t y, int64_t z, earshot_material* out) {
  (void)x;
  (void)y;
  if (z == 2) *out = *(const earshot_material*)material;
}

static void aWallMuffles(void) {
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  earshot_material wool;
  DO(earshot_material_preset("wool", &wool));
  DO(earshot_play_sound_at(sound, "hum", &kAhead, NULL, NULL));
  const float open = settledPeak(sound, kLeft);
  DO(earshot_set_block_lookup(sound, wallAhead, &wool));
  CHECK(settledPeak(sound, kLeft) < 0.7F * open);
  earshot_destroy(sound);
}

static void aDoorIsFoundRoundACorner(void) {
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  earshot_block_kind kinds[2] = {{{1, 1, 0}, 0}};
  const uint8_t stone = 1;
  earshot_sound hum = 0;
  earshot_sound_info info = {.size = sizeof info};
  earshot_surroundings around = {.size = sizeof around};
  DO(earshot_material_preset("stone", &kinds[1].material));
  DO(earshot_set_materials(sound, kinds, 2));
  DO(earshot_reset_blocks(sound, 0));
  DO(earshot_set_blocks(sound, &(earshot_block_pos){-70, -50, 2}, &(earshot_block_pos){140, 100, 1},
                        &stone, 1));
  DO(earshot_set_block(sound, &(earshot_block_pos){4, 0, 2}, 0));
  DO(earshot_play_sound_at(sound, "hum", &(earshot_vec3){0, 0, 5}, NULL, &hum));
  CHECK(settledPeak(sound, kRight) > settledPeak(sound, kLeft));
  DO(earshot_get_sound_info(sound, hum, &info));
  CHECK(info.has_direction && info.direction.x > 0.3 && info.occlusion.treble < 0.7F);
  DO(earshot_get_surroundings(sound, &around));
  CHECK(around.sky > 0.5F && around.enclosure == 0);
  earshot_destroy(sound);
}

static void helpersSound(void) {
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  earshot_walker* walker = NULL;
  earshot_motor* motor = NULL;
  earshot_event event = {.size = sizeof event};
  DO(earshot_walker_create(sound, NULL, 1, 4, &walker));
  for (int i = 0; i < 4; ++i)
    DO(earshot_walker_update(walker, &(earshot_vec3){0, 0, 0.4 * i}, true, "wood"));
  DO(earshot_motor_create(sound, NULL, 20, &motor));
  DO(earshot_motor_update(motor, true, &kAhead, NULL));
  for (int i = 0; i < 4; ++i) CHECK(settledPeak(sound, kLeft) > 0.01F);
  DO(earshot_poll_event(sound, &event));
  CHECK(strstr(event.name, "footstep_wood") != NULL);
  earshot_motor_destroy(motor);
  earshot_walker_destroy(walker);
  earshot_destroy(sound);
}

typedef struct Census {
  earshot_manager* sound;
  earshot_sound heard, distant;
  int count;
} Census;

static void checkAndStop(void* user, const earshot_sound_info* info) {
  Census* census = user;
  CHECK(info->size == sizeof *info && strcmp(info->name, "hum") == 0);
  if (census->count++ == 0) {
    CHECK(info->sound == census->heard && !info->has_position && strcmp(info->bus, "sfx") == 0);
    CHECK(info->level == EARSHOT_LEVEL_CROWD && info->silence == EARSHOT_SILENCE_NONE);
    CHECK(info->started_seconds >= 0 && info->age_seconds > 0.4);
  } else {
    CHECK(info->sound == census->distant && info->has_position && info->position.x == 500);
    CHECK(info->level == EARSHOT_LEVEL_VIRTUAL && info->silence == EARSHOT_SILENCE_OUT_OF_RANGE);
  }
  DO(earshot_stop_sound(census->sound, info->sound));
}

static void soundsAreListed(void) {
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  Census census = {.sound = sound};
  DO(earshot_play_sound(sound, "hum", &census.heard));
  DO(earshot_play_sound_at(sound, "hum", &(earshot_vec3){500, 0, 0}, NULL, &census.distant));
  CHECK(settledPeak(sound, kLeft) > 0.1F);
  DO(earshot_list_sounds(sound, checkAndStop, &census));
  CHECK(settledPeak(sound, kLeft) == 0);
  DO(earshot_list_sounds(sound, checkAndStop, &census));
  CHECK(census.count == 2);
  earshot_destroy(sound);
}

static void theDeviceIsDescribed(const char* name, bool opens) {
  earshot_config config;
  earshot_manager* sound = NULL;
  earshot_device_info device = {.size = sizeof device};
  DO(earshot_config_init(&config, sizeof config));
  config.device = name;
  DO(earshot_create(&config, &sound));
  DO(earshot_get_device(sound, &device));
  CHECK(device.name != NULL && (device.name[0] != '\0') == opens);
  CHECK(!opens || device.rate_hz >= 8000);
  earshot_destroy(sound);
}

static void failuresAreReported(void) {
  int messages = 0;
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, &messages);
  earshot_sound handle = 1;
  earshot_event event = {.size = sizeof event};
  CHECK(earshot_play_sound(sound, NULL, &handle) == EARSHOT_BAD_ARGUMENT && handle == 0);
  CHECK(strcmp(earshot_last_error(), "name is null") == 0);
  CHECK(earshot_set_device(sound, "off") == EARSHOT_WRONG_OUTPUT);
  CHECK(earshot_set_group_limit(sound, "hum", 1, 3, 0) == EARSHOT_BAD_ARGUMENT);
  CHECK(earshot_add_sound_pack(sound, "no/such/pack", false) == EARSHOT_FAILED);
  CHECK(earshot_load_sound_data(sound, "huge", "", SIZE_MAX) == EARSHOT_FAILED);

  DO(earshot_play_sound(sound, "no_such_sound", &handle));
  CHECK(settledPeak(sound, kLeft) == 0);
  CHECK(earshot_poll_event(sound, &(earshot_event){0}) == EARSHOT_BAD_ARGUMENT);
  DO(earshot_poll_event(sound, &event));
  CHECK(event.sound == handle && event.reason == EARSHOT_END_NOT_FOUND);
  CHECK(event.started_seconds < 0 && messages == 1);
  earshot_destroy(sound);
}

static void surroundHasItsOwnFrames(void) {
  enum { kFrames = 4800, kChannels = 4 };
  static float samples[kFrames * kChannels];
  earshot_manager* sound = NULL;
  earshot_config config;
  DO(earshot_config_init(&config, sizeof config));
  config.output = EARSHOT_OFFLINE_MIXER;
  config.speakers = EARSHOT_SPEAKERS_QUAD;
  DO(earshot_create(&config, &sound));
  const earshot_vec3 back_right = {2, 0, -2};
  DO(earshot_play_sound_at(sound, "motor", &back_right, NULL, NULL));
  DO(earshot_render(sound, samples, kFrames));
  float energy[kChannels] = {0};
  for (int i = kFrames * kChannels / 2; i < kFrames * kChannels; ++i)
    energy[i % kChannels] += samples[i] * samples[i];
  CHECK(energy[3] > 4 * energy[0] && energy[3] > energy[1] && energy[3] > energy[2]);
  earshot_destroy(sound);
}

static void structsMayBeOlderOrNewer(void) {
  earshot_manager* sound = NULL;
  earshot_config older;
  memset(&older, 0xFF, sizeof older);
  DO(earshot_config_init(&older, offsetof(earshot_config, device)));
  older.output = EARSHOT_OFFLINE_MIXER;
  DO(earshot_create(&older, &sound));  // Would crash if it read `device`.

  earshot_stats short_stats = {.size = offsetof(earshot_stats, crowd), .crowd = 77};
  struct {
    earshot_stats known;
    int later;
  } long_stats = {.known.size = sizeof long_stats, .known.crowd = 77, .later = 77};
  DO(earshot_get_stats(sound, &short_stats));
  DO(earshot_get_stats(sound, &long_stats.known));
  CHECK(short_stats.crowd == 77 && long_stats.known.crowd == 0 && long_stats.later == 77);
  earshot_destroy(sound);
}

static size_t readFile(void* file, uint64_t offset, void* out, size_t count) {
  return fseek(file, (long)offset, SEEK_SET) == 0 ? fread(out, 1, count, file) : 0;
}

static void closeFile(void* file) { fclose(file); }

static void noteAudible(void* gain, const earshot_audible_sound* sound) {
  *(float*)gain = strcmp(sound->name, "saved") == 0 ? sound->heard_gain : -1;
}

static void noteProblem(void* count, const char* path, int32_t severity, const char* cause,
                        const char* cure) {
  *(int*)count += severity == EARSHOT_ERROR && *path != 0 && *cause != 0 && cure != NULL;
}

static void aStreamPlaysAndIsListed(void) {
  FILE* file = fopen(EARSHOT_TEST_DATA "/oddfiles/files/loop_start_end.ogg", "rb");
  CHECK(file != NULL);
  if (file == NULL) return;
  fseek(file, 0, SEEK_END);
  const earshot_stream stream = {(uint64_t)ftell(file), readFile, closeFile, file};
  earshot_manager* sound = makeManager(EARSHOT_OFFLINE_MIXER, NULL);
  earshot_sound saved = 0;
  DO(earshot_load_sound_stream(sound, "saved", &stream));
  DO(earshot_play_sound(sound, "saved", &saved));
  DO(earshot_set_sound_loop(sound, saved, true));
  const float full = settledPeak(sound, kLeft);
  DO(earshot_set_bus_gain(sound, "sfx", earshot_decibels_to_gain(-20), 0));
  CHECK(full > 0.05F && isNear(settledPeak(sound, kLeft), full / 10));
  float heard_gain = 0;
  DO(earshot_audible_sounds(sound, noteAudible, &heard_gain));
  CHECK(isNear(heard_gain, 0.1F));
  DO(earshot_stop_all(sound));
  CHECK(settledPeak(sound, kLeft) == 0);
  earshot_destroy(sound);
}

static void filesAreCheckedAndWritten(void) {
  int errors = 0;
  DO(earshot_check_pack(EARSHOT_TEST_DATA "/oddfiles", noteProblem, &errors));
  CHECK(errors > 0);
  CHECK(earshot_check_pack("no such pack", noteProblem, &errors) == EARSHOT_FAILED);

  const float written[] = {0.25F, -0.5F};
  float found[] = {0, 0};
  earshot_wav* wav = NULL;
  DO(earshot_wav_create("c_test.wav", 48000, 2, &wav));
  DO(earshot_wav_write(wav, written, 2));
  DO(earshot_wav_finish(wav));
  earshot_wav_destroy(wav);
  FILE* file = fopen("c_test.wav", "rb");
  if (file != NULL) {
    CHECK(fseek(file, -8, SEEK_END) == 0 && fread(found, sizeof found, 1, file) == 1);
    fclose(file);
  }
  CHECK(found[0] == written[0] && found[1] == written[1]);
  remove("c_test.wav");
}

int main(void) {
  aStreamPlaysAndIsListed();
  filesAreCheckedAndWritten();
  playsInSpaceAndEnds(EARSHOT_OFFLINE_MIXER);
  playsInSpaceAndEnds(EARSHOT_OFFLINE_OPENAL);
  specsAndBusesSetTheLevel();
  aWallMuffles();
  aDoorIsFoundRoundACorner();
  helpersSound();
  soundsAreListed();
  theDeviceIsDescribed(NULL, true);
  theDeviceIsDescribed("off", false);
  failuresAreReported();
  surroundHasItsOwnFrames();
  structsMayBeOlderOrNewer();
  return failures > 0;
}
