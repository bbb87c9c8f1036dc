#pragma once

/// Marks what a shared build of the library exports.
#if !defined(EARSHOT_SHARED)
#define EARSHOT_API
#elif !defined(_WIN32)
#define EARSHOT_API __attribute__((visibility("default")))
#elif defined(EARSHOT_BUILDING)
#define EARSHOT_API __declspec(dllexport)
#else
#define EARSHOT_API __declspec(dllimport)
#endif
