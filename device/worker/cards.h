// From what the drivers list to the cards that the machine has.
#pragma once

#include "device/worker/listing.h"

#include <span>

namespace tandem::device {

// Puts GPUs first, and a maker's own driver before Mesa's. Later entries for a card become its
// spares.
void merge_entries(Listing &listing);

// What to install for graphics cards with these PCI vendor ids, if no GPU is listed.
std::vector<std::string> advice_on_drivers(const Listing &listing,
                                           std::span<const std::uint32_t> vendors);

} // namespace tandem::device
