#include "decode/decoder.hpp"

#include "decode/file_kind.hpp"
#include "decode/joined_codec.hpp"
#include "decode/joined_parts.hpp"
#include "decode/sndfile_codec.hpp"
#include "decode/unplayable.hpp"
#include "decode/vorbis_codec.hpp"

namespace earshot {
namespace {

std::unique_ptr<Codec> openPart(ByteStream bytes) {
  const FileKind kind = identify(bytes);
  if (kind == FileKind::vorbis) return openVorbis(std::move(bytes));
#if EARSHOT_WITH_SNDFILE
  return openSndfile(std::move(bytes), kind);
#else
  throw Unplayable(std::string("is ") + nameOf(kind) +
                       ", and this build, without libsndfile, plays only Ogg Vorbis",
                   kCureByConverting);
#endif
}

}  // namespace

std::unique_ptr<Decoder> openDecoder(std::unique_ptr<std::istream> bytes,
                                     std::int64_t known_frames) {
  if (!bytes) throw NotFound("cannot be found");
  ByteStream file(std::move(bytes));
  const FileKind kind = identify(file);
  std::vector<ByteStream> parts = splitIntoParts(file, kind);
  return makeDecoder(parts.size() == 1 ? openPart(file) : openJoined(std::move(parts), openPart),
                     known_frames);
}

}  // namespace earshot
