#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <set>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "earshot/pack_check.hpp"

#include <nlohmann/json.hpp>

namespace earshot::cli {
namespace {

using Files = std::vector<CheckedFile>;
using Status = CheckedFile::Status;

const char* nameOf(Status status) {
  return std::array{"ok", "warning", "error"}.at(static_cast<std::size_t>(status));
}

std::size_t countOf(const Files& files, Status status) {
  return static_cast<std::size_t>(std::count_if(
      files.begin(), files.end(), [&](const CheckedFile& file) { return file.status == status; }));
}

PackReport checkWithProgress(const std::filesystem::path& pack) {
  Progress progress("Checking");
  return checkPack(pack, [&](std::size_t done, std::size_t total) {
    progress.show(static_cast<double>(done) / static_cast<double>(total));
  });
}

void printReportAsJson(const PackReport& report) {
  using Json = nlohmann::ordered_json;
  Json document{{"files", Json::array()}};
  for (const CheckedFile& file : report.files) {
    std::string message;
    Json problems = Json::array();
    for (const auto& [cause, cure] : file.problems) {
      message += (message.empty() ? "" : "; ") + cause;
      problems.push_back({{"cause", cause}, {"cure", cure}});
    }
    document["files"].push_back({{"path", file.path},
                                 {"group", file.group},
                                 {"status", nameOf(file.status)},
                                 {"message", message},
                                 {"frames", file.frames},
                                 {"rate", file.rate_hz},
                                 {"channels", file.channels},
                                 {"peak", file.peak},
                                 {"problems", problems}});
  }
  if (!report.failure.empty()) document["error"] = report.failure;
  printJson(document);
}

/// The name comes last, where its length and its script cannot upset the columns.
void printTable(const Files& files) {
  std::cout << "status    seconds  rate Hz  channels  peak dB  file\n" << std::fixed;
  for (const CheckedFile& file : files) {
    std::cout << std::left << std::setw(7) << nameOf(file.status) << std::right << std::setw(10);
    if (file.frames > 0) {
      std::cout << std::setprecision(2) << static_cast<double>(file.frames) / file.rate_hz
                << std::setw(9) << file.rate_hz << std::setw(10) << file.channels << std::setw(9)
                << std::setprecision(1) << 20 * std::log10(file.peak);
    } else {
      const bool is_live = file.rate_hz > 0 && file.status != Status::error;
      std::cout << (is_live ? "live" : "-") << std::setw(28) << "";
    }
    std::cout << "  " << printable(file.path) << '\n';
  }
  std::cout << std::defaultfloat << std::setprecision(6);
}

/// Errors come last, so that they are still on the screen at the end.
void printProblems(const Files& files) {
  for (const Status status : {Status::warning, Status::error}) {
    for (const CheckedFile& file : files) {
      if (file.status != status) continue;
      std::cout << '\n' << nameOf(status) << ": " << printable(file.path) << '\n';
      for (const auto& [cause, cure] : file.problems) {
        std::cout << "  " << printable(cause) << "\n    cure: " << printable(cure) << '\n';
      }
    }
  }
}

void printSummary(const Files& files) {
  std::multiset<std::string_view> sounds;
  for (const CheckedFile& file : files) {
    if (!file.group.empty()) sounds.insert(file.group);
  }
  const std::set<std::string_view> groups(sounds.begin(), sounds.end());
  std::cout << '\n'
            << counted(sounds.size(), "sound") << " in " << counted(groups.size(), "group") << ": "
            << countOf(files, Status::ok) << " ok, " << countOf(files, Status::error)
            << " cannot be played, " << counted(countOf(files, Status::warning), "file")
            << " with warnings.\n";
}

}  // namespace

int runCheck(const std::filesystem::path& pack, bool json) {
  const PackReport report = checkWithProgress(pack);
  if (!report.failure.empty()) {
    printMessage(toUtf8(pack) + ": " + report.failure);
  } else if (report.files.empty()) {
    printMessage(toUtf8(pack) +
                 ": holds no sounds (.ogg, .oga, .opus, .wav, .aiff, .flac, .mp3, .graph.toml)");
  }
  if (json) {
    printReportAsJson(report);
  } else if (!report.files.empty()) {
    printTable(report.files);
    printProblems(report.files);
    printSummary(report.files);
  }
  return report.failure.empty() && countOf(report.files, Status::error) == 0 ? kExitDone
                                                                             : kExitFailed;
}

}  // namespace earshot::cli
