#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace earshot::cli {

struct Color {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

/// A picture in memory, with the origin at the top left. What falls outside it is not drawn.
class Canvas {
 public:
  enum class Align { left, centre, right };

  Canvas(int width, int height, Color background);

  void fill(int left, int top, int width, int height, Color color);
  /// Draws text centred on the row `y`. The font has digits and the few letters of a plot's labels.
  void label(int x, int y, std::string_view text, Align align, Color color);

  /// Throws Error, naming the file.
  void writePng(const std::filesystem::path& path) const;

 private:
  int width_;
  int height_;
  std::vector<Color> pixels_;
};

}  // namespace earshot::cli
