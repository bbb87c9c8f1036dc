#include "library/packs/pack_settings.hpp"

#include <algorithm>

#include "base/attenuation_setting.hpp"
#include "base/error.hpp"
#include "base/setting.hpp"
#include "library/packs/pack_names.hpp"

namespace earshot {
namespace {

constexpr double kMaxGain = 100;
constexpr double kMaxPitch = 16;
constexpr double kMaxWeight = 1e6;
constexpr int kMaxCount = 1'000'000;
constexpr auto kMaxSeconds = static_cast<double>(kMaxSoundSeconds);
constexpr const char* kCureByCorrecting = "correct that line; until then it is ignored";

RandomRange readRange(const Setting& entry, double lowest, double highest) {
  if (entry.kind() != Setting::Kind::list || entry.list().size() != 2) {
    entry.fail("must be two numbers, such as [0.9, 1.1]");
  }
  const auto low = static_cast<float>(entry.list()[0].number(lowest, highest));
  const auto high = static_cast<float>(entry.list()[1].number(lowest, highest));
  if (low > high) entry.fail("must have the lower number first");
  return {low, high};
}

double readSeconds(const Setting& entry) {
  if (entry.number() > kMaxSeconds)
    entry.fail("is in seconds, not samples: at most " + numberText(kMaxSeconds));
  return entry.number(0, kMaxSeconds);
}

void readKey(const Setting& entry, GroupSettings& settings) {
  const std::string& key = entry.key();
  if (key == "gain") {
    settings.gain = static_cast<float>(entry.number(0, kMaxGain));
  } else if (key == "random_gain") {
    settings.random_gain = readRange(entry, 0, kMaxGain);
  } else if (key == "random_pitch") {
    settings.random_pitch = readRange(entry, 1 / kMaxPitch, kMaxPitch);
  } else if (key == "bus") {
    settings.bus = foldCase(entry.text());
  } else if (key == "priority") {
    settings.priority = entry.integer(-kMaxCount, kMaxCount);
  } else if (key == "attenuation") {
    settings.attenuation = readAttenuation(entry);
  } else if (key == "max_instances") {
    settings.limit.max_instances = entry.integer(0, kMaxCount);
  } else if (key == "when_full") {
    settings.limit.when_full = static_cast<GroupLimit::WhenFull>(
        entry.choice({"refuse", "replace_oldest", "replace_quietest"}));
  } else if (key == "min_interval") {
    settings.limit.min_interval_seconds = entry.number(0, kMaxSeconds);
  } else if (key == "cluster") {
    settings.cluster = entry.flag();
  } else if (key == "loop_start") {
    settings.loop_start_seconds = readSeconds(entry);
  } else if (key == "loop_end") {
    settings.loop_end_seconds = readSeconds(entry);
  } else {
    entry.failAsUnknown(
        "gain, random_gain, random_pitch, weights, bus, priority, attenuation, max_instances, "
        "when_full, min_interval, cluster, loop_start, loop_end");
  }
}

/// Members by each name that a weight may call them: "step.1.ogg", "step.1" and "1".
using MemberIndex = std::unordered_multimap<std::string, const std::string*>;

MemberIndex indexMembers(std::span<const std::string> members) {
  MemberIndex index;
  for (const std::string& path : members) {
    index.emplace(foldCase(fileNameOf(path)), &path);
    if (const auto name = parseSoundName(path)) {
      index.emplace(foldCase(name->stem), &path);
      if (!name->number.empty()) index.emplace(name->number, &path);
    }
  }
  return index;
}

class SettingsReader {
 public:
  explicit SettingsReader(const MemberFinder& members_of) : members_of_(members_of) {}

  PackSettings read(const Setting& file) && {
    for (const Setting& entry : file.table()) {
      if (entry.kind() == Setting::Kind::table) {
        readGroup(entry, entry.key());
      } else {
        attempt([&] { readVersion(entry); });
      }
    }
    return std::move(result_);
  }

 private:
  template <class Step>
  void attempt(const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      result_.mistakes.push_back({error.what(), kCureByCorrecting});
    }
  }

  static void readVersion(const Setting& entry) {
    if (entry.key() != "version") entry.fail("must stand under a group's heading, such as [step]");
    if (entry.number() != 1) entry.fail("must be 1; a newer pack may not sound as it should");
  }

  /// TOML reads [dr.who] as a table within a table, but a modder means the group "dr.who".
  static bool continuesName(const Setting& entry) {
    return entry.kind() == Setting::Kind::table && entry.key() != "attenuation" &&
           entry.key() != "weights";
  }

  void readGroup(const Setting& table, const std::string& group) {
    const std::span<const std::string> members = members_of_(group);
    bool has_keys = false;
    for (const Setting& entry : table.table()) {
      if (continuesName(entry)) {
        readGroup(entry, group + '.' + entry.key());
        continue;
      }
      has_keys = true;
      if (members.empty()) continue;
      GroupTuning& tuning = result_.groups[group];
      attempt([&] {
        entry.key() == "weights" ? readWeights(entry, members, tuning)
                                 : readKey(entry, tuning.settings);
      });
    }
    if (!members.empty()) {
      attempt([&] { checkLoop(table, result_.groups[group].settings); });
    } else if (has_keys || table.table().empty()) {
      result_.mistakes.push_back(
          {"line " + std::to_string(table.line()) + ": there are settings for " + inQuotes(group) +
               ", but this pack has no such group",
           "name the group as its files are named, without number and extension"});
    }
  }

  static void checkLoop(const Setting& table, GroupSettings& settings) {
    const double end = settings.loop_end_seconds.value_or(0);
    if (end == 0 || end > settings.loop_start_seconds.value_or(0)) return;
    settings.loop_end_seconds.reset();
    table.require("loop_end").fail("must be later than loop_start");
  }

  void readWeights(const Setting& table, std::span<const std::string> members,
                   GroupTuning& tuning) {
    if (table.kind() != Setting::Kind::table) table.fail(R"(must be like { "step.1" = 3 })");
    const MemberIndex index = indexMembers(members);
    for (const Setting& entry : table.table()) readWeight(entry, entry.key(), index, tuning);
    const auto zeros = std::count_if(tuning.weights.begin(), tuning.weights.end(),
                                     [](const auto& weight) { return weight.second == 0; });
    if (static_cast<std::size_t>(zeros) < members.size()) return;
    tuning.weights.clear();
    table.fail("cannot all be 0; to silence a group, set its gain to 0");
  }

  void readWeight(const Setting& entry, const std::string& name, const MemberIndex& index,
                  GroupTuning& tuning) {
    if (entry.kind() == Setting::Kind::table) {  // A name with dots and without quotes.
      for (const Setting& part : entry.table()) {
        readWeight(part, name + '.' + part.key(), index, tuning);
      }
      return;
    }
    attempt([&] {
      const auto weight = static_cast<float>(entry.number(0, kMaxWeight));
      auto [member, end] = index.equal_range(name);
      if (member == end) {
        throw Error("line " + std::to_string(entry.line()) + ": \"weights\" names " +
                    inQuotes(name) + ", which is no file of this group");
      }
      for (; member != end; ++member) tuning.weights[*member->second] = weight;
    });
  }

  const MemberFinder& members_of_;
  PackSettings result_;
};

}  // namespace

PackSettings readPackSettings(std::string_view toml, const MemberFinder& members_of) {
  return SettingsReader(members_of).read(Setting::parse(toml, kMaxSettingsBytes));
}

}  // namespace earshot
