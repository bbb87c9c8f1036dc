#include <type_traits>
#include <vector>

#include "earshot/earshot.h"
#include "support/catch.hpp"

namespace {

/// Passes `manager` for a manager, and zero or null for all else.
template <class Argument>
Argument blank([[maybe_unused]] earshot_manager* manager) {
  if constexpr (std::is_same_v<Argument, earshot_manager*>) return manager;
  return {};
}

template <class... Arguments>
earshot_status callBlank(earshot_status (*function)(Arguments...), earshot_manager* manager) {
  return function(blank<Arguments>(manager)...);
}

template <class... Functions>
std::vector<earshot_status> callEach(earshot_manager* manager, Functions... functions) {
  return {callBlank(functions, manager)...};
}

std::vector<earshot_status> callAll(earshot_manager* manager) {
  return callEach(
      manager, earshot_config_init, earshot_create, earshot_step, earshot_render,
      earshot_render_int16, earshot_list_devices, earshot_set_device, earshot_set_hrtf,
      earshot_start_capture, earshot_stop_capture, earshot_load_sound_file, earshot_load_sound_data,
      earshot_load_sound_graph, earshot_add_sound_to_group, earshot_add_sound_pack,
      earshot_add_sound_pack_folder, earshot_remove_sound_pack, earshot_reload_sound_packs,
      earshot_preload, earshot_unload, earshot_set_group_limit, earshot_spec_create,
      earshot_spec_set_name, earshot_spec_set_gain, earshot_spec_set_pitch, earshot_spec_set_fade,
      earshot_spec_set_start_time, earshot_spec_set_loop, earshot_spec_set_use_local_fallback,
      earshot_spec_set_bus, earshot_spec_set_priority, earshot_spec_set_attenuation,
      earshot_spec_set_cone, earshot_spec_set_relative, earshot_spec_set_start_at,
      earshot_play_sound, earshot_play_sound_at, earshot_play_spec, earshot_play_spec_at,
      earshot_crossfade, earshot_stop_sound, earshot_fade_sound, earshot_update_sound_pos_vel,
      earshot_set_sound_gain, earshot_set_sound_pitch, earshot_set_sound_loop,
      earshot_set_sound_cone, earshot_pause_sound, earshot_resume_sound, earshot_seek_sound,
      earshot_set_sound_parameter, earshot_send_sound_event, earshot_update_listener,
      earshot_set_listener_gain, earshot_add_bus, earshot_set_bus_gain, earshot_set_bus_muted,
      earshot_pause_bus, earshot_resume_bus, earshot_stop_bus, earshot_duck_bus,
      earshot_set_bus_acoustics, earshot_material_preset, earshot_reverb_preset,
      earshot_set_block_lookup, earshot_set_materials, earshot_set_blocks, earshot_set_block,
      earshot_reset_blocks, earshot_set_wall_strength, earshot_get_surroundings,
      earshot_set_group_clustering, earshot_spec_set_reverb_send,
      earshot_spec_set_attenuation_air_absorption, earshot_spec_set_attenuation_travel_delay,
      earshot_set_sound_occlusion, earshot_set_reverb, earshot_set_underwater, earshot_poll_event,
      earshot_audio_time, earshot_get_sound_info, earshot_get_bus_info, earshot_get_listener_gain,
      earshot_get_sound_length, earshot_get_stats, earshot_walker_create, earshot_walker_update,
      earshot_motor_create, earshot_motor_update, earshot_get_device, earshot_list_sounds,
      earshot_audible_sounds, earshot_load_sound_stream, earshot_spec_set_overrides_pack,
      earshot_pause_all, earshot_resume_all, earshot_stop_all, earshot_motor_set_response,
      earshot_check_pack, earshot_wav_create, earshot_wav_write, earshot_wav_finish);
}

}  // namespace

TEST_CASE("Every C function refuses null", "[capi]") {
  for (const earshot_status status : callAll(nullptr)) CHECK(status == EARSHOT_BAD_ARGUMENT);
  earshot_destroy(nullptr);
  earshot_spec_destroy(nullptr);
  earshot_walker_destroy(nullptr);
  earshot_motor_destroy(nullptr);
}

TEST_CASE("No C function crashes on null beside a real manager", "[capi][threads]") {
  earshot_config config;
  earshot_config_init(&config, sizeof config);
  config.output = GENERATE(as<std::int32_t>{}, EARSHOT_DEVICE, EARSHOT_PULL, EARSHOT_OFFLINE_MIXER);
  config.log = [](void* /*user*/, const char* /*message*/) {};
  earshot_manager* manager = nullptr;
  REQUIRE(earshot_create(&config, &manager) == EARSHOT_OK);
  for (const earshot_status status : callAll(manager)) CHECK(status >= EARSHOT_WRONG_OUTPUT);
  earshot_destroy(manager);
}
