#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/terminal.hpp"
#include "earshot/wav_writer.hpp"
#include "synth/graph.hpp"

// A manager would pan the graph and ramp its end, and a baked loop needs the bare samples.
namespace earshot::cli {
namespace {

std::shared_ptr<const Graph> readGraph(const std::filesystem::path& file) {
  const auto noRecordings = [](const std::string& name) -> std::shared_ptr<const Recording> {
    throw Error("bake has no pack to find " + inQuotes(name) + " in; render a scene instead");
  };
  const std::string text = readTextFile(file);
  try {
    auto graph = Graph::parse(text, noRecordings);
    if (!graph->frames())
      throw Error("only a graph with a fixed length can be baked; give it `seconds`");
    return graph;
  } catch (const Error& error) {
    throw Error(toUtf8(file) + ": " + error.what());
  }
}

}  // namespace

int runBake(const BakeOptions& options) {
  const auto graph = readGraph(options.graph);
  refuseToOverwrite(options.graph, options.wav);
  GraphPlayer player(graph, options.seed.value_or(graph->seed()));

  catchInterrupts();
  WavWriter wav(options.wav, kGraphRateHz, 1);
  std::array<float, 4096> block{};
  while (const std::size_t frames = player.render(block)) {
    throwIfInterrupted();
    wav.write({block.data(), frames});
  }
  if (player.blewUp()) throw Error(toUtf8(options.graph) + ": its output grew without bound");
  wav.finish();
  return kExitDone;
}

}  // namespace earshot::cli
