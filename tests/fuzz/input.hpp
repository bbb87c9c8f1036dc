#pragma once

#include <string_view>

/// Each fuzzer defines this. It may refuse its input with an Error, but with nothing else.
void fuzz(std::string_view input);
