// Marks what the shared library exports.
#pragma once

/* The shared library exports what has this mark, and nothing else. */
#define TANDEM_API __attribute__((visibility("default")))
