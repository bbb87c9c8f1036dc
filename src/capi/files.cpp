#include "capi/boundary.hpp"
#include "earshot/pack_check.hpp"
#include "earshot/wav_writer.hpp"

using namespace earshot;
using namespace earshot::capi;

struct earshot_wav {
  WavWriter writer;
};

earshot_status earshot_check_pack(const char* path, earshot_problem_callback each, void* user) {
  return guarded([&] {
    auto& tell = need(each, "each");
    const PackReport report = checkPack(toPath(path));
    if (!report.failure.empty()) return fail(EARSHOT_FAILED, report.failure);
    for (const CheckedFile& file : report.files) {
      const bool is_error = file.status == CheckedFile::Status::error;
      for (const auto& [cause, cure] : file.problems) {
        tell(user, file.path.c_str(), is_error ? EARSHOT_ERROR : EARSHOT_WARNING, cause.c_str(),
             cure.c_str());
      }
    }
    return EARSHOT_OK;
  });
}

earshot_status earshot_wav_create(const char* path, int32_t rate_hz, int32_t channels,
                                  earshot_wav** out) {
  return guarded([&] {
    need(out, "out") = nullptr;
    if (rate_hz < 1 || channels < 1) refuse("rate_hz and channels", " must be above zero");
    *out = new earshot_wav{WavWriter(toPath(path), rate_hz, channels)};
  });
}

earshot_status earshot_wav_write(earshot_wav* wav, const float* samples, size_t count) {
  return guarded([&] { need(wav, "wav").writer.write({&need(samples, "samples"), count}); });
}

earshot_status earshot_wav_finish(earshot_wav* wav) {
  return guarded([&] { need(wav, "wav").writer.finish(); });
}

void earshot_wav_destroy(earshot_wav* wav) { delete wav; }
