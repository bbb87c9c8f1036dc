#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace earshot {

/// One value of a TOML file, which knows where it stands. Every reader throws an Error of the form
/// `line 3: "gain" must be a number`; the caller adds the file's name.
class Setting {
 public:
  enum class Kind { flag, number, text, list, table, other };

  /// Parses a whole file into a table. Refuses more than `max_bytes`, and deep nesting.
  [[nodiscard]] static Setting parse(std::string_view toml, std::size_t max_bytes);

  [[nodiscard]] Kind kind() const { return kind_; }
  /// In lower case, since letter case never matters in a key. A list's items have the list's key.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] std::size_t line() const { return line_; }

  [[nodiscard]] bool flag() const;
  /// Any number, whole or not, even NaN.
  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double low, double high) const;
  [[nodiscard]] int integer(int low, int high) const;
  [[nodiscard]] const std::string& text() const;
  /// Which of the lower-case `words` the text is, in any letter case.
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] const std::vector<Setting>& list() const;
  /// The entries of a table, in the order of the file.
  [[nodiscard]] const std::vector<Setting>& table() const;

  /// The table's entry for a lower-case key, or null.
  [[nodiscard]] const Setting* find(std::string_view key) const;
  [[nodiscard]] const Setting& require(std::string_view key) const;

  /// Refuses a table with any key but these, given as "one, two, three".
  void allowKeys(std::string_view keys) const;

  /// Throws `line N: "key" <problem>`.
  [[noreturn]] void fail(const std::string& problem) const;
  [[noreturn]] void failAsUnknown(std::string_view known_keys) const;

 private:
  friend struct SettingBuilder;
  void expect(Kind kind, const char* description) const;

  Kind kind_ = Kind::other;
  std::string key_;
  std::size_t line_ = 0;
  double number_ = 0;
  std::string text_;
  std::vector<Setting> children_;
};

}  // namespace earshot
