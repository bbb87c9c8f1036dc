#include "base/setting.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "base/error.hpp"
#include "base/text.hpp"

#include <toml++/toml.h>

namespace earshot {
namespace {

constexpr int kMaxDepth = 16;
constexpr std::size_t kMaxKeyDots = 256;

[[noreturn]] void failAt(std::size_t line, const std::string& problem) {
  throw Error("line " + std::to_string(line) + ": " + problem);
}

std::string_view lineOf(std::string_view text, std::size_t number) {
  for (; number > 1; --number) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

/// What word processors and other countries' habits do to a line that cannot be parsed.
const char* hintFor(std::string_view line) {
  for (const char* quote : {"“", "”", "„", "‘", "’"}) {
    if (line.find(quote) != std::string_view::npos) return "; use straight quotes: \"";
  }
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (std::size_t i = 1; i + 1 < line.size() && line[i] != '['; ++i) {
    if (line[i] == ',' && is_digit(line[i - 1]) && is_digit(line[i + 1]))
      return "; write decimals with a point: 0.5";
  }
  return "";
}

/// toml++ limits nested brackets, but recurses without a limit over a key like a.a.a.a.
void refuseEndlessKeys(std::string_view toml) {
  std::size_t line = 1;
  std::size_t dots = 0;
  bool in_quotes = false;
  char quote = 0;
  for (std::size_t i = 0; i < toml.size(); ++i) {
    const char c = toml[i];
    if (c == '\n') {
      ++line;
      dots = 0;
      in_quotes = false;
    } else if (in_quotes) {
      if (c == '\\' && quote == '"') ++i;
      in_quotes = c != quote;
    } else if (c == '"' || c == '\'') {
      in_quotes = true;
      quote = c;
    } else if (c == '#') {
      i = std::min(toml.find('\n', i), toml.size()) - 1;
    } else if (c == ',') {
      dots = 0;
    } else if (c == '.' && ++dots > kMaxKeyDots) {
      failAt(line, "a key is nested too deeply");
    }
  }
}

}  // namespace

struct SettingBuilder {
  static Setting build(const toml::node& node, std::string key, int depth) {
    Setting setting;
    setting.key_ = std::move(key);
    setting.line_ = std::max<std::size_t>(1, node.source().begin.line);
    if (depth > kMaxDepth) setting.fail("is nested too deeply");
    if (const auto* table = node.as_table()) {
      setting.kind_ = Setting::Kind::table;
      addEntries(setting, *table, depth);
    } else if (const auto* list = node.as_array()) {
      setting.kind_ = Setting::Kind::list;
      for (const auto& item : *list)
        setting.children_.push_back(build(item, setting.key_, depth + 1));
    } else if (const auto* text = node.as_string()) {
      setting.kind_ = Setting::Kind::text;
      setting.text_ = text->get();
    } else if (const auto* flag = node.as_boolean()) {
      setting.kind_ = Setting::Kind::flag;
      setting.number_ = flag->get() ? 1 : 0;
    } else if (node.is_number()) {
      setting.kind_ = Setting::Kind::number;
      setting.number_ = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                          : node.as_floating_point()->get();
    }
    return setting;
  }

  static void addEntries(Setting& setting, const toml::table& table, int depth) {
    auto& entries = setting.children_;
    for (const auto& [key, value] : table)
      entries.push_back(build(value, foldCase(key), depth + 1));
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Setting& a, const Setting& b) { return a.line_ < b.line_; });
    std::unordered_set<std::string_view> seen;
    for (const Setting& entry : entries) {
      if (!seen.insert(entry.key_).second) entry.fail("is given twice, in different letter case");
    }
  }
};

Setting Setting::parse(std::string_view toml, std::size_t max_bytes) {
  if (toml.size() > max_bytes) {
    throw Error("is larger than the limit of " + std::to_string(max_bytes / 1024) + " kB");
  }
  if (toml.find('\0') != std::string_view::npos) throw Error("is not UTF-8 text; save it as UTF-8");
  refuseEndlessKeys(toml);
  try {
    return SettingBuilder::build(toml::parse(toml), "", 0);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    failAt(line, std::string(error.description()) + hintFor(lineOf(toml, line)));
  }
}

void Setting::expect(Kind kind, const char* description) const {
  if (kind_ != kind) fail(std::string("must be ") + description);
}

bool Setting::flag() const {
  expect(Kind::flag, "true or false");
  return number_ != 0;
}

double Setting::number() const {
  expect(Kind::number, kind_ == Kind::text ? "a number, without quotes" : "a number");
  return number_;
}

double Setting::number(double low, double high) const {
  if (!(number() >= low && number_ <= high)) {
    fail("must be from " + numberText(low) + " to " + numberText(high));
  }
  return number_;
}

int Setting::integer(int low, int high) const {
  if (number(low, high) != std::floor(number_)) fail("must be a whole number");
  return static_cast<int>(number_);
}

const std::string& Setting::text() const {
  expect(Kind::text, "text in quotes");
  return text_;
}

std::size_t Setting::choice(std::initializer_list<std::string_view> words) const {
  const auto* found = std::find(words.begin(), words.end(), foldCase(text()));
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  std::string all;
  for (const std::string_view word : words) all += (all.empty() ? "" : ", ") + std::string(word);
  fail("cannot be " + inQuotes(text_) + "; use one of: " + all);
}

const std::vector<Setting>& Setting::list() const {
  expect(Kind::list, "a list in [brackets]");
  return children_;
}

const std::vector<Setting>& Setting::table() const {
  expect(Kind::table, "a table");
  return children_;
}

const Setting* Setting::find(std::string_view key) const {
  for (const Setting& entry : table()) {
    if (entry.key_ == key) return &entry;
  }
  return nullptr;
}

const Setting& Setting::require(std::string_view key) const {
  if (const Setting* entry = find(key)) return *entry;
  constexpr std::size_t kMaxListed = 8;
  std::string given;
  for (const Setting& entry : std::span(children_).first(std::min(children_.size(), kMaxListed))) {
    given += (given.empty() ? "; there is only " : ", ") + inQuotes(entry.key_);
  }
  failAt(line_, inQuotes(key) + " is missing" + (children_.size() <= kMaxListed ? given : ""));
}

void Setting::allowKeys(std::string_view keys) const {
  const std::string fenced = ", " + std::string(keys) + ", ";
  for (const Setting& entry : table()) {
    const bool is_one_word = entry.key().find(',') == std::string::npos;
    if (!is_one_word || fenced.find(", " + entry.key() + ", ") == std::string::npos) {
      entry.failAsUnknown(keys);
    }
  }
}

void Setting::fail(const std::string& problem) const {
  failAt(line_, inQuotes(key_) + " " + problem);
}

void Setting::failAsUnknown(std::string_view known_keys) const {
  fail("is not a known key here; the keys are: " + std::string(known_keys));
}

}  // namespace earshot
