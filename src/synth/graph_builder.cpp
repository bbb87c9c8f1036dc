#include "earshot/graph_builder.hpp"

#include <limits>
#include <locale>
#include <sstream>

namespace earshot {

GraphBuilder::Value::Value(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(std::numeric_limits<double>::digits10);
  text << number;
  toml_ = text.str();
}

GraphBuilder::Value::Value(bool flag) : toml_(flag ? "true" : "false") {}

GraphBuilder::Value::Value(std::string_view text) : toml_("\"") {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F || c == '"' || c == '\\') {
      toml_ += {'\\', 'u', '0', '0', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    } else {
      toml_ += c;
    }
  }
  toml_ += '"';
}

GraphBuilder::Value::Value(const std::vector<Value>& list) : toml_("[") {
  for (const Value& item : list) toml_.append(&item == list.data() ? "" : ", ").append(item.toml_);
  toml_ += ']';
}

GraphBuilder& GraphBuilder::seconds(double length) {
  seconds_ = "seconds = " + Value(length).toml_ + "\n";
  return *this;
}

GraphBuilder& GraphBuilder::until(std::string_view trigger) {
  until_ = "until = " + Value(trigger).toml_ + "\n";
  return *this;
}

GraphBuilder& GraphBuilder::seed(std::int32_t number) {
  seed_ = "seed = " + Value(number).toml_ + "\n";
  return *this;
}

GraphBuilder& GraphBuilder::parameter(std::string_view name, double initial, double min, double max,
                                      double smooth_seconds) {
  parameters_ += Value(name).toml_ + " = { default = " + Value(initial).toml_ +
                 ", min = " + Value(min).toml_ + ", max = " + Value(max).toml_ +
                 ", smooth = " + Value(smooth_seconds).toml_ + " }\n";
  return *this;
}

GraphBuilder& GraphBuilder::event(std::string_view name) {
  events_.emplace_back(name);
  return *this;
}

GraphBuilder& GraphBuilder::node(std::string_view name, std::string_view type,
                                 const Inputs& inputs) {
  nodes_ += Value(name).toml_ + " = { type = " + Value(type).toml_;
  for (const auto& [key, value] : inputs) nodes_ += ", " + Value(key).toml_ + " = " + value.toml_;
  nodes_ += " }\n";
  return *this;
}

std::string GraphBuilder::text() const {
  std::string toml = seconds_ + until_ + seed_;
  if (!events_.empty()) toml += "events = " + Value(events_).toml_ + "\n";
  if (!parameters_.empty()) toml += "[parameters]\n" + parameters_;
  return toml + "[nodes]\n" + nodes_;
}

}  // namespace earshot
