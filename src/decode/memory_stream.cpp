#include <streambuf>

#include "decode/decoder.hpp"

namespace earshot {
namespace {

/// Unlike a string stream, this shares its bytes.
class SharedBuffer final : public std::streambuf {
 public:
  explicit SharedBuffer(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {
    char* begin = const_cast<char*>(bytes_->data());  // A get area is never written.
    setg(begin, begin, begin + bytes_->size());
  }

 private:
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*mode*/) override {
    char* base = from == std::ios::beg ? eback() : from == std::ios::cur ? gptr() : egptr();
    if (offset < eback() - base || offset > egptr() - base) return {off_type{-1}};
    setg(eback(), base + offset, egptr());
    return {gptr() - eback()};
  }

  pos_type seekpos(pos_type position, std::ios::openmode mode) override {
    return seekoff(position, std::ios::beg, mode);
  }

  std::shared_ptr<const std::string> bytes_;
};

class MemoryStream final : public std::istream {
 public:
  explicit MemoryStream(std::shared_ptr<const std::string> bytes)
      : std::istream(nullptr), buffer_(std::move(bytes)) {
    rdbuf(&buffer_);
  }

 private:
  SharedBuffer buffer_;
};

}  // namespace

std::unique_ptr<std::istream> openMemory(std::shared_ptr<const std::string> bytes) {
  return std::make_unique<MemoryStream>(std::move(bytes));
}

}  // namespace earshot
