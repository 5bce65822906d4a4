// Marks what the shared library exports.
#pragma once

/* The shared library exports what has this mark, and nothing else. */
#if !defined(_WIN32)
#define TANDEM_API __attribute__((visibility("default")))
#elif defined(TANDEM_IS_BEING_BUILT)
#define TANDEM_API __declspec(dllexport)
#else
#define TANDEM_API
#endif
