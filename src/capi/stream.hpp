#pragma once

#include <algorithm>
#include <array>
#include <istream>
#include <memory>

#include "earshot/earshot.h"

namespace earshot::capi {

/// Reads an `earshot_stream`, from a position of its own.
class CallbackStream final : private std::streambuf, public std::istream {
 public:
  explicit CallbackStream(std::shared_ptr<const earshot_stream> source)
      : std::istream(this), source_(std::move(source)) {}

 private:
  using Traits = std::char_traits<char>;

  Traits::int_type underflow() override {
    const std::uint64_t left = source_->bytes - std::min(end_, source_->bytes);
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(left, buffer_.size()));
    if (wanted == 0) return Traits::eof();
    const auto got = std::min(wanted, source_->read(source_->user, end_, buffer_.data(), wanted));
    end_ += got;
    setg(buffer_.data(), buffer_.data(), buffer_.data() + got);
    return got > 0 ? Traits::to_int_type(buffer_[0]) : Traits::eof();
  }

  std::streampos seekoff(std::streamoff offset, seekdir from, openmode mode) override {
    if (from == cur) offset += static_cast<std::streamoff>(end_) - (egptr() - gptr());
    if (from == end) offset += static_cast<std::streamoff>(source_->bytes);
    return seekpos(offset, mode);
  }

  std::streampos seekpos(std::streampos position, openmode /*mode*/) override {
    if (position < 0) return -1;
    end_ = static_cast<std::uint64_t>(static_cast<std::streamoff>(position));
    setg(nullptr, nullptr, nullptr);
    return position;
  }

  std::shared_ptr<const earshot_stream> source_;
  std::uint64_t end_ = 0;  ///< The offset after the buffered bytes.
  std::array<char, 8192> buffer_{};
};

}  // namespace earshot::capi
