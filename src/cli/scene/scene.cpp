#include "cli/scene/scene.hpp"

#include <limits>

#include "base/config_fields.hpp"
#include "base/error.hpp"
#include "base/speaker_layout.hpp"
#include "base/text.hpp"
#include "cli/files.hpp"
#include "cli/scene/events.hpp"
#include "cli/scene/values.hpp"
#include "earshot/wav_writer.hpp"

namespace earshot::cli {
namespace {

constexpr int kSceneVersion = 1;

void readSeed(const Setting& table, Config& config) {
  // Every whole number up to here survives being read as a double.
  constexpr double kMaxSeed = 0x1p53;
  const Setting* seed = table.find("seed");
  if (seed == nullptr) return;
  config.seed = static_cast<std::uint64_t>(seed->number(0, kMaxSeed));
  if (static_cast<double>(*config.seed) != seed->number()) seed->fail("must be a whole number");
}

Hrtf readHrtf(const Setting& value) {
  if (value.kind() == Setting::Kind::text) {
    return static_cast<Hrtf>(value.choice({"auto", "on", "off"}));
  }
  return value.flag() ? Hrtf::on : Hrtf::off;
}

// 5.1 is as likely to be typed without its quotes.
SpeakerLayout readSpeakers(const Setting& value) {
  const std::string name =
      value.kind() == Setting::Kind::number ? numberText(value.number()) : value.text();
  const std::optional<SpeakerLayout> layout = layoutNamed(name);
  if (!layout)
    value.fail("cannot be " + inQuotes(name) + "; use one of: " + std::string(kLayoutNames));
  return *layout;
}

void readConfig(const Setting& table, Config& config) {
  // Generated config: see src/bindings.
  table.allowKeys(
      "sources, crowd, max_sounds, cache_mb, rate_hz, limiter, right_handed, units_per_node, "
      "doppler, speed_of_sound, block_lookups_per_step, cluster, cluster_gain_db, hrtf, speakers, "
      "seed");
  readKey(table, "limiter", config.limiter);
  readKey(table, "right_handed", config.right_handed);
  readKey(table, "cluster", config.cluster);
  // End of generated config.
  forEachConfigRange([&](auto field, const char* name, auto low, auto high) {
    readKey(table, name, config.*field, low, high);
  });
  if (const Setting* hrtf = table.find("hrtf")) config.hrtf = readHrtf(*hrtf);
  if (const Setting* speakers = table.find("speakers")) config.speakers = readSpeakers(*speakers);
  readSeed(table, config);
}

std::vector<std::filesystem::path> readPacks(const Setting* list,
                                             const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> packs;
  if (list == nullptr) return packs;
  for (const Setting& pack : list->list()) {
    if (pack.text().empty()) pack.fail("holds an empty name; the scene's own folder is \".\"");
    packs.push_back(folder / pathFromUtf8(pack.text()));
  }
  return packs;
}

Scene interpret(const Setting& root, const std::filesystem::path& folder,
                const OutputOverrides& overrides) {
  // First, because a newer scene's other keys would only confuse.
  if (const Setting* version = root.find("version");
      version != nullptr && version->integer(1, std::numeric_limits<int>::max()) > kSceneVersion) {
    version->fail("is too new: this Earshot reads version " + std::to_string(kSceneVersion));
  }
  root.allowKeys("version, seconds, packs, fallback_packs, seed, config, event");

  Scene scene;
  readSeed(root, scene.config);
  if (const Setting* table = root.find("config")) readConfig(*table, scene.config);
  Config& config = scene.config;
  config.speakers =
      overrides.speakers.value_or(overrides.hrtf ? SpeakerLayout::stereo : config.speakers);
  if (overrides.hrtf) config.hrtf = Hrtf::on;
  const auto samples_per_second = static_cast<std::size_t>(channelCount(config.speakers)) *
                                  static_cast<std::size_t>(config.rate_hz);
  const std::uint64_t longest_seconds = WavWriter::kMaxBytes / (sizeof(float) * samples_per_second);
  scene.seconds = root.require("seconds").number(0, static_cast<double>(longest_seconds));
  scene.packs = readPacks(root.find("packs"), folder);
  scene.fallback_packs = readPacks(root.find("fallback_packs"), folder);
  if (const Setting* events = root.find("event")) {
    if (events->kind() != Setting::Kind::list) events->fail("must be written as [[event]]");
    readEvents(events->list(), scene);
  }
  return scene;
}

}  // namespace

Scene readScene(const std::filesystem::path& file, const OutputOverrides& overrides) {
  const std::string text = readTextFile(file);
  try {
    return interpret(Setting::parse(text, kMaxTextBytes), file.parent_path(), overrides);
  } catch (const Error& error) {
    throw Error(toUtf8(file) + ": " + error.what());
  }
}

}  // namespace earshot::cli
