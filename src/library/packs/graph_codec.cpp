#include "library/packs/graph_codec.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "decode/codec.hpp"

namespace earshot {
namespace {

class GraphCodec final : public Codec {
 public:
  GraphCodec(std::shared_ptr<const Graph> graph, std::int64_t frames)
      : graph_(std::move(graph)), frames_(frames) {}

  CodecInfo info() override { return {kGraphRateHz, {kCentre}, frames_}; }

  std::size_t read(std::span<float> samples) override {
    if (!player_) player_.emplace(graph_, graph_->seed());
    const auto wanted = std::min(samples.size(), static_cast<std::size_t>(frames_ - position_));
    const std::size_t frames = player_->render(samples.first(wanted));
    if (player_->blewUp()) throw Error("blew up: its output grew without bound");
    position_ += static_cast<std::int64_t>(frames);
    return frames;
  }

  void rewind() override {
    player_.reset();
    position_ = 0;
  }

 private:
  std::shared_ptr<const Graph> graph_;
  std::int64_t frames_;
  std::int64_t position_ = 0;
  std::optional<GraphPlayer> player_;  ///< Made on the first read, so that a probe is cheap.
};

}  // namespace

std::unique_ptr<Decoder> openGraph(std::shared_ptr<const Graph> graph, std::int64_t frames) {
  return makeDecoder(std::make_unique<GraphCodec>(std::move(graph), frames));
}

}  // namespace earshot
