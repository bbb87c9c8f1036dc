#include "decode/decoder.hpp"

#include "decode/file_kind.hpp"
#include "decode/sndfile_codec.hpp"
#include "decode/unplayable.hpp"
#include "decode/vorbis_codec.hpp"

namespace earshot {

std::unique_ptr<Decoder> openDecoder(std::unique_ptr<std::istream> bytes,
                                     std::int64_t known_frames) {
  if (!bytes) throw NotFound("cannot be found");
  ByteStream stream(std::move(bytes));
  const FileKind kind = identify(stream);
  if (kind == FileKind::vorbis) return makeDecoder(openVorbis(std::move(stream)), known_frames);
#if EARSHOT_WITH_SNDFILE
  return makeDecoder(openSndfile(std::move(stream), kind), known_frames);
#else
  throw Unplayable(std::string("is ") + nameOf(kind) +
                       ", and this build, without libsndfile, plays only Ogg Vorbis",
                   kCureByConverting);
#endif
}

}  // namespace earshot
