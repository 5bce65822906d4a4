#include "scene/shader/nodes/lighting/photometry.h"
#include "support/temporary_folder.h"
#include "varying.h"

#include <cmath>

namespace tandem::test {
namespace {

// One quadrant of a type C luminaire, with a multiplier of two.
const std::string profile = "IESNA:LM-63-2002\n[TEST] with TILT in its name\nTILT=NONE\n"
                            "1 1000 2 3 2 1 2 0 0 0\n1 1 50\n0 45 90\n0 90\n10 20 5\n10 40 0\n";

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Compiled compile_profile(const std::string &input, const std::string &value) {
  return Compiled(
      scene_with_world(Recipe("ies_light").with(input, value).with("vector", position())));
}

float candelas(const Compiled &compiled, Vector3 direction) {
  return world_value(compiled, direction).x * 177.83f / (4 * PI);
}

TEST(Ies, GivesTheMeasuredValuesInEveryQuadrant) {
  const Compiled compiled = compile_profile("ies", profile);
  EXPECT_TRUE(compiled.warnings.lines.empty());
  EXPECT_NEAR(candelas(compiled, {0, 0, -1}), 20, 1e-3);
  for (const float side : {-1.0f, 1.0f}) {
    EXPECT_NEAR(candelas(compiled, {0, side, -1}), 40, 1e-3);
    EXPECT_NEAR(candelas(compiled, {side, 0, -1}), 80, 1e-3);
    // Half way between two planes.
    EXPECT_NEAR(candelas(compiled, {side, 1, -std::sqrt(2.0f)}), 60, 1e-3);
  }
  EXPECT_EQ(candelas(compiled, {1, 0, 0.1f}), 0);
}

TEST(Ies, ReadsFilesAsPeopleSaveThem) {
  std::string wide = "\xff\xfe";
  for (const char letter : profile) {
    wide += {letter, '\0'};
  }
  const Photometry plain = parse_photometry(profile);
  for (const std::string &text :
       {replaced(profile, "\n", "\r\n") + "\x1a", replaced(profile, "\n", "\r"),
        replaced(profile, "\n", " "), "\xef\xbb\xbf" + profile, wide,
        replaced(profile, "0 45 90", "0.0,\t+45. , 9E1,"), profile.substr(profile.find("TILT=")),
        replaced(profile, "TILT=NONE", "tilt = none "), profile + "END\n",
        replaced(profile, "=NONE", "=lamp 2.tlt"),
        replaced(profile, "=NONE", "=INCLUDE\n1\n2\n0 90\n1 0.9")}) {
    const Photometry read = parse_photometry(text);
    EXPECT_EQ(read.polar_angles, plain.polar_angles) << text;
    ASSERT_EQ(read.planes.size(), 5U) << text;
    EXPECT_EQ(read.planes[3].candelas, (std::vector<float>{20, 80, 0})) << text;
  }
}

TEST(Ies, ABrokenFileGetsOneWarningWithItsNameAndTheCause) {
  TemporaryFolder folder;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "TILT="},
      {profile.substr(0, profile.size() - 3), "ends before the last candela value"},
      {replaced(profile, "0 45 90", "0 90 45"), "vertical angles do not rise"},
      {replaced(profile, "2 3 2 1", "2 -3 2 1"), "number of vertical angles"},
      {replaced(profile, "2 3 2 1", "2 2000000000 2 1"), "ends before"},
      {replaced(profile, "2 3 2 1", "2 3 2 7"), "photometric type"},
      {replaced(profile, "2 3 2 1", "2 1 1 1"), "too few angles"},
      {replaced(profile, "40", "40,5"), "comma"},
      {replaced(profile, "40", "nan"), "'nan'"}};
  for (const auto &[text, cause] : cases) {
    const Compiled compiled = compile_profile("filename", folder.write("lamp.ies", text));
    ASSERT_EQ(compiled.warnings.lines.size(), 1U) << cause;
    EXPECT_NE(compiled.warnings.lines[0].find("lamp.ies"), std::string::npos);
    EXPECT_NE(compiled.warnings.lines[0].find(cause), std::string::npos)
        << compiled.warnings.lines[0];
    EXPECT_TRUE(is_near(world_value(compiled, {1, 2, 3}), splat3(100), 1e-3f));
  }
  EXPECT_EQ(compile_profile("filename", folder / "missing.ies").warnings.lines.size(), 1U);
}

// The expected colours are from Cycles 5.3.
TEST(Sky, TheOlderModelsHaveCyclesColours) {
  const auto color = [](const char *model, Vector3 direction) {
    const Compiled compiled(scene_with_world(Recipe("sky_texture")
                                                 .with("sky_type", model)
                                                 .with("turbidity", 4)
                                                 .with("ground_albedo", 0.8)
                                                 .with("sun_direction", Vector3{-4, 0, 3})));
    EXPECT_TRUE(compiled.warnings.lines.empty());
    return world_value(compiled, direction);
  };
  EXPECT_TRUE(agrees(color("preetham", {-0.6f, 0, 0.8f}), {1.01f, 1.172f, 1.705f}, 0.003f, 0));
  EXPECT_TRUE(agrees(color("preetham", {0, 0.8f, 0.6f}), {0.3099f, 0.4775f, 0.7737f}, 0.003f, 0));
  EXPECT_TRUE(agrees(color("preetham", {0.96f, 0, 0.28f}), {0.3126f, 0.4127f, 0.542f}, 0.003f, 0));
  EXPECT_TRUE(agrees(color("preetham", {0.6f, 0, -0.8f}), {0.47f, 0.4021f, 0.4091f}, 0.003f, 0));
  EXPECT_TRUE(
      agrees(color("hosek_wilkie", {-0.6f, 0, 0.8f}), {0.1406f, 0.1624f, 0.1968f}, 0.04f, 0));
  EXPECT_TRUE(
      agrees(color("hosek_wilkie", {0, 0.8f, 0.6f}), {0.04712f, 0.07951f, 0.1343f}, 0.04f, 0));
  EXPECT_TRUE(
      agrees(color("hosek_wilkie", {0.96f, 0, 0.28f}), {0.09279f, 0.1462f, 0.217f}, 0.04f, 0));
  EXPECT_TRUE(
      agrees(color("hosek_wilkie", {0.6f, 0, -0.8f}), {0.2423f, 0.2788f, 0.2582f}, 0.04f, 0));
}

TEST(Sky, StaysFiniteAtExtremeSettings) {
  for (const double extreme : {-1e30, 1e30}) {
    Recipe sky = Recipe("sky_texture").with("vector", position());
    for (const char *input : {"sun_size", "sun_intensity", "sun_elevation", "altitude",
                              "air_density", "aerosol_density", "ozone_density"}) {
      sky = sky.with(input, extreme);
    }
    const Compiled compiled(scene_with_world(sky));
    for (const Vector3 direction : {Vector3{}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {9, -9, 9}}) {
      EXPECT_TRUE(all_finite(world_value(compiled, direction))) << extreme;
    }
  }
}

} // namespace
} // namespace tandem::test
