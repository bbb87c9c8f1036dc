#include "cli/plot_canvas.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

#include <png.h>

namespace earshot::cli {
namespace {

constexpr int kDotPixels = 2;
constexpr int kGlyphColumns = 4;  ///< With the gap after it.
constexpr int kGlyphRows = 5;

struct Glyph {
  char character;
  std::string_view rows;
};

constexpr Glyph kFont[] = {
    {'0', "### #.# #.# #.# ###"}, {'1', ".#. ##. .#. .#. ###"}, {'2', "### ..# ### #.. ###"},
    {'3', "### ..# .## ..# ###"}, {'4', "#.# #.# ### ..# ..#"}, {'5', "### #.. ### ..# ###"},
    {'6', "### #.. ### #.# ###"}, {'7', "### ..# ..# .#. .#."}, {'8', "### #.# ### #.# ###"},
    {'9', "### #.# ### ..# ###"}, {'.', "... ... ... ... .#."}, {'-', "... ... ### ... ..."},
    {'+', "... .#. ### .#. ..."}, {'B', "##. #.# ##. #.# ##."}, {'H', "#.# #.# ### #.# #.#"},
    {'L', "#.. #.. #.. #.. ###"}, {'R', "##. #.# ##. #.# #.#"}, {'d', "..# ..# ### #.# ###"},
    {'e', ".#. #.# ### #.. .##"}, {'k', "#.. #.# ##. ##. #.#"}, {'s', "... .## #.. ..# ##."},
    {'z', "... ### ..# #.. ###"},
};

std::string_view rowsOf(char character) {
  for (const Glyph& glyph : kFont) {
    if (glyph.character == character) return glyph.rows;
  }
  return {};
}

}  // namespace

Canvas::Canvas(int width, int height, Color background)
    : width_(width),
      height_(height),
      pixels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), background) {}

void Canvas::fill(int left, int top, int width, int height, Color color) {
  for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
      const int index = y * width_ + x;
      pixels_[static_cast<std::size_t>(index)] = color;
    }
  }
}

void Canvas::label(int x, int y, std::string_view text, Align align, Color color) {
  const int width = static_cast<int>(text.size()) * kGlyphColumns * kDotPixels;
  if (align != Align::left) x -= align == Align::right ? width : width / 2;
  y -= kGlyphRows * kDotPixels / 2;
  for (const char character : text) {
    int dot = 0;
    for (const char mark : rowsOf(character)) {
      if (mark == '#') {
        fill(x + dot % kGlyphColumns * kDotPixels, y + dot / kGlyphColumns * kDotPixels, kDotPixels,
             kDotPixels, color);
      }
      ++dot;
    }
    x += kGlyphColumns * kDotPixels;
  }
}

void Canvas::writePng(const std::filesystem::path& path) const {
  static_assert(sizeof(Color) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width_);
  image.height = static_cast<png_uint_32>(height_);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<char> bytes(size);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
    throw Error(toUtf8(path) + ": cannot be encoded: " + image.message);
  }

  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(size));
  file.close();
  if (!file) {
    throw Error("cannot write " + inQuotes(toUtf8(path)) + ": " +
                std::generic_category().message(errno));
  }
}

}  // namespace earshot::cli
