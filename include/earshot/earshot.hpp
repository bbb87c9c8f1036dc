#pragma once

// All that a game needs.
#include "earshot/graph_builder.hpp"
#include "earshot/helpers.hpp"
#include "earshot/offline_sound_manager.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "earshot/pull_sound_manager.hpp"
#include "earshot/volume.hpp"
