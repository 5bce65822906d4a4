// All of Tandem's public API. The library never prints, exits, sets the locale or installs a signal
// handler, and never loads an OpenCL driver into the calling process.
#pragma once

#include <tandem/cache.h>
#include <tandem/devices.h>
#include <tandem/error.h>
#include <tandem/files.h>
#include <tandem/session.h>
#include <tandem/standby.h>
#include <tandem/text.h>
#include <tandem/version.h>
#include <tandem/views.h>
