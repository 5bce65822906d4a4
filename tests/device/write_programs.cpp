// Writes the programs that a card would be given, as NAME.cl and NAME.opt, for its offline
// compiler.
#include "device/worker/programs.h"
#include "util/files.h"

#include <iostream>
#include <map>

int main(int count, char **arguments) try {
  using namespace tandem;
  using namespace tandem::device;
  if (count != 6) {
    throw std::runtime_error("usage: write-programs FOLDER CARD FEATURES PAGES STYLE");
  }
  const std::map<std::string, DeviceInfo> cards = {
      {"intel", {.vendor_id = vendor_intel, .sub_group_language = 12, .min_simd_width = 8}},
      {"arc",
       {.vendor_id = vendor_intel,
        .sub_group_language = 12,
        .min_simd_width = 8,
        .has_large_register_file = 1}},
      {"xe2",
       {.vendor_id = vendor_intel,
        .sub_group_language = 12,
        .min_simd_width = 16,
        .has_large_register_file = 1}},
      {"amd", {.vendor_id = vendor_amd, .sub_group_language = 20}},
      {"mesa", {.vendor_id = vendor_amd, .sub_group_language = 30}}};
  const std::map<std::string, kernel::Features> features = {
      {"plain", kernel::with_implied_features(kernel::FEATURES_PLAIN)},
      {"common", kernel::FEATURES_COMMON},
      {"all", kernel::FEATURE_ALL}};
  const std::map<std::string, BuildStyle> styles = {{"fastest", BuildStyle::Fastest},
                                                    {"conservative", BuildStyle::Conservative}};
  DeviceInfo card = cards.at(arguments[2]);
  card.type = DeviceType::Gpu;
  card.max_group_size = 256;
  const std::filesystem::path folder = arguments[1];
  std::filesystem::create_directories(folder);
  for (const KernelForm form : {KernelForm::Mega, KernelForm::Split}) {
    const Variant variant = {form, styles.at(arguments[5]), features.at(arguments[3]),
                             static_cast<std::uint32_t>(std::stoul(arguments[4]))};
    for (const Program &program : programs_for(card, variant)) {
      util::write_file(folder / (program.name + ".cl"), program.source);
      util::write_file(folder / (program.name + ".opt"), program.options);
    }
  }
  return 0;
} catch (const std::exception &error) {
  std::cerr << "write-programs: " << error.what() << '\n';
  return 1;
}
