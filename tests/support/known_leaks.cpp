// libvorbisfile 1.3.7 loses a few bytes when it gives up on a damaged chain of streams. A file that
// we failed to close would still show, through its blocks in libvorbis and libogg.
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libvorbisfile.so\n";
}
