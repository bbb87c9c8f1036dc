#pragma once

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <string>
#include <utility>
#include <vector>

/// Writes a picture, one shape after another.
class Svg {
 public:
  using Point = std::pair<double, double>;

  Svg(const std::filesystem::path& path, int width, int height) : out_(path) {
    out_ << std::setprecision(4) << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width
         << "' height='" << height << "' font-family='sans-serif' font-size='13'>\n";
    box({0, 0}, {width, height}, "white");
  }
  Svg(const Svg&) = delete;
  Svg& operator=(const Svg&) = delete;
  ~Svg() { out_ << "</svg>\n"; }

  void box(Point at, Point size, const std::string& colour) {
    out_ << "<path d='M" << at.first << ' ' << at.second << 'h' << size.first << 'v' << size.second
         << 'h' << -size.first << "z' fill='" << colour << "'/>\n";
  }
  void dot(Point at, double radius, const std::string& colour) {
    out_ << "<circle cx='" << at.first << "' cy='" << at.second << "' r='" << radius << "' fill='"
         << colour << "'/>\n";
  }
  void line(const std::vector<Point>& points, const std::string& colour, double width = 1) {
    out_ << "<polyline fill='none' stroke='" << colour << "' stroke-width='" << width
         << "' points='";
    for (const auto& [x, y] : points) out_ << x << ',' << y << ' ';
    out_ << "'/>\n";
  }
  /// `anchor` is "start", "middle" or "end".
  void text(Point at, const std::string& words, const char* anchor = "start",
            const std::string& colour = "#222") {
    out_ << "<text x='" << at.first << "' y='" << at.second << "' text-anchor='" << anchor
         << "' fill='" << colour << "'>" << words << "</text>\n";
  }

 private:
  std::ofstream out_;
};
