target_sources(earshot_core PRIVATE
  byte_stream.cpp
  codec.cpp
  decoder.cpp
  file_kind.cpp
  joined_codec.cpp
  joined_parts.cpp
  loop_tags.cpp
  memory_stream.cpp
  mp3_header.cpp
  ogg_pages.cpp
  speakers.cpp
  vorbis_codec.cpp
  vorbis_granules.cpp
  vorbis_input.cpp)

if(EARSHOT_WITH_SNDFILE)
  target_sources(earshot_core PRIVATE sndfile_codec.cpp sndfile_input.cpp)
endif()
