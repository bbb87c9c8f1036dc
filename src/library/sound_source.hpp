#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "decode/decoder.hpp"
#include "earshot/sound_manager.hpp"
#include "synth/graph.hpp"

namespace earshot {

/// Where a sound's bytes are. A value, which any thread may open.
struct SoundSource {
  std::string label;  ///< The path or name by which messages call it.
  SoundOpener open;   ///< May throw an Error; a NotFound if the file is missing.
  bool is_graph = false;
  RecordingFinder find_recording{};  ///< For a graph's players; may be empty.
  bool is_unpacked = false;          ///< Opening it takes as much memory as the file is long.
};

/// A recording or a fixed graph has a decoder. A live graph has none.
struct OpenedSound {
  std::unique_ptr<Decoder> decoder;
  std::shared_ptr<const Graph> live_graph;
};

[[nodiscard]] SoundSource fileSource(const std::filesystem::path& path);
[[nodiscard]] SoundSource memorySource(std::string label, std::string bytes, bool is_graph);

/// Throws an Error whose text is the cause alone, without the label. See also `openDecoder`.
[[nodiscard]] OpenedSound openSound(const SoundSource& source, std::int64_t known_frames = 0);

}  // namespace earshot
