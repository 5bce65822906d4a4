#include "device/worker/cards.h"

#include <gmock/gmock.h>

namespace tandem::device {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

DeviceInfo entry(const std::string &platform, std::uint32_t vendor, const std::string &address) {
  return {.icd = platform,
          .platform = platform,
          .pci_address = address,
          .vendor_id = vendor,
          .type = DeviceType::Gpu};
}

// The platforms of each card's entries, in order.
std::vector<std::string> cards_of(std::vector<DeviceInfo> entries) {
  Listing listing = {.devices = std::move(entries)};
  merge_entries(listing);
  std::vector<std::string> cards;
  for (std::size_t i = 0; i < listing.devices.size(); i++) {
    cards.push_back(listing.devices[i].platform);
    for (const DeviceInfo &spare : listing.spares.at(i)) {
      cards.back() += " " + spare.platform;
    }
  }
  return cards;
}

TEST(Cards, MesaIsTheSpareOfTheMakersDriver) {
  EXPECT_THAT(cards_of({entry("Clover", vendor_amd, ""), entry("rusticl", vendor_amd, "1"),
                        entry("ROCm", vendor_amd, "1")}),
              ElementsAre("ROCm rusticl Clover"));
}

TEST(Cards, MesaServesThoseThatNoOtherDriverLists) {
  EXPECT_THAT(cards_of({entry("rusticl", vendor_amd, "1"), entry("rusticl", vendor_amd, "2"),
                        entry("rusticl", vendor_intel, ""), entry("ROCm", vendor_amd, "2")}),
              ElementsAre("ROCm rusticl", "rusticl", "rusticl"));
}

TEST(Cards, TwinsWithoutAddressesStayTwo) {
  const DeviceInfo mesa = entry("rusticl", vendor_intel, "");
  const DeviceInfo own = entry("NEO", vendor_intel, "1");
  EXPECT_THAT(cards_of({mesa, mesa}), ElementsAre("rusticl", "rusticl"));
  EXPECT_THAT(cards_of({mesa, mesa, own}), ElementsAre("NEO rusticl", "rusticl"));
}

TEST(Cards, OneWithoutADriverGetsAdvice) {
  const std::vector<std::uint32_t> vendors = {0x1a03, vendor_intel};
  EXPECT_THAT(advice_on_drivers({}, vendors), ElementsAre(HasSubstr("intel-opencl-icd")));
  EXPECT_THAT(advice_on_drivers({}, {}), IsEmpty());
  EXPECT_THAT(advice_on_drivers({{entry("NEO", vendor_intel, "")}}, vendors), IsEmpty());
}

} // namespace
} // namespace tandem::device
