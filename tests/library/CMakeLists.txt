add_subdirectory(packs)
