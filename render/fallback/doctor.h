// 'tandem doctor': each stage of a render on one device, tried in turn.
#pragma once

#include "util/log.h"

#include <tandem/devices.h>

namespace tandem::render {

// See tandem::diagnose().
Diagnosis examine_devices(const DeviceOptions &options, util::Log &log);

} // namespace tandem::render
