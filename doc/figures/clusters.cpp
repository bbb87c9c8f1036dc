// Draws doc/clusters.svg from rendered output. Run it in the project's folder, with the file to
// write.

#include <cmath>

#include <earshot/earshot.hpp>

#include "svg.hpp"

namespace {

const earshot::SoundSpec kWater{.name = "river", .loop = true};
const char* const kBlue = "#1f6fb5";
const char* const kOrange = "#d9730d";

double levelDb(int count, bool cluster) {
  earshot::OfflineSoundManager sound(earshot::RendererKind::mixer,
                                     {.limiter = false, .cluster = cluster});
  sound.addSoundPack("sounds");
  for (int i = 0; i < count; ++i) sound.playSoundAt(kWater, {0, 0, 6});
  std::vector<float> stereo(std::size_t{2} * 48000 * 10);
  sound.render(stereo);
  double energy = 0;
  for (const float sample : stereo) energy += sample * sample;
  return 10 * std::log10(energy);
}

void drawLevels(Svg& svg) {
  const auto at = [](double count, double db) {
    return Svg::Point{55 + 135 * std::log10(count), 220 - 9 * db};
  };
  for (const int db : {0, 6, 12, 18}) {
    svg.line({at(1, db), at(100, db)}, "#ddd");
    svg.text({48, at(1, db).second + 4}, std::to_string(db) + " dB", "end");
  }
  for (const int count : {1, 2, 5, 10, 20, 100})
    svg.text({at(count, 0).first, 238}, std::to_string(count), "middle");
  svg.text({190, 258}, "equal loops, started together", "middle");
  const double alone_db = levelDb(1, true);
  for (const bool cluster : {false, true}) {
    std::vector<Svg::Point> points;
    for (const int count : {1, 2, 3, 4, 6, 9, 16, 30, 100}) {
      if (cluster || count < 10) points.push_back(at(count, levelDb(count, cluster) - alone_db));
    }
    svg.line(points, cluster ? kBlue : "#999", 2.5);
  }
  svg.text(at(10, 18.6), "without clustering", "start", "#777");
  svg.text(at(100, 2.4), "a cluster", "end", kBlue);
  svg.text({10, 22}, "Level, against one alone");
}

void drawVoices(Svg& svg) {
  const auto at = [](double x, double z) { return Svg::Point{570 + 7 * z, 105 + 7 * x}; };
  earshot::OfflineSoundManager sound(earshot::RendererKind::mixer);
  sound.addSoundPack("sounds");
  for (int z = -25; z <= 25; ++z) {
    const int bank = 4 + z * z / 70;
    for (int x = bank; x < bank + 5; ++x) sound.playSoundAt(kWater, {1.0 * x, -1, 1.0 * z});
  }
  std::vector<float> stereo(48000);
  sound.render(stereo);
  for (const earshot::SoundInfo& block : sound.listSounds()) {
    const bool plays = block.level == earshot::Level::crowd;
    svg.dot(at(block.position->x, block.position->z), plays ? 3.2 : 2, plays ? kOrange : "#9cc3e6");
  }
  for (const earshot::AudibleSound& voice : sound.audibleSounds()) {
    const double length = 14 * voice.heard_gain;
    svg.line({at(0, 0), at(length * voice.direction->x, length * voice.direction->z)}, kOrange, 2);
  }
  svg.dot(at(0, 0), 5, "#222");
  svg.text(at(-1.6, 0), "listener", "middle");
  svg.text({390, 22}, "A river of 255 blocks, from above");
  svg.text({390, 42}, "The blocks that play, and each voice's direction and gain", "start",
           kOrange);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Svg svg(argv[1], 770, 270);
  drawLevels(svg);
  drawVoices(svg);
}
