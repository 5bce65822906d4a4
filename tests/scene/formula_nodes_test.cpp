// The nodes that are formulas of many instructions: Integer Math, its kin, and Radial Tiling.
#include "shading.h"

#include <functional>
#include <numeric>

namespace tandem::test {
namespace {

// It reads its operands from the position.
Compiled integer_program(const char *operation) {
  const auto axis = [](const char *name) {
    return Recipe("separate_xyz", name).with("vector", position());
  };
  return Compiled(scene_with_world(Recipe("integer_math")
                                       .with("math_type", operation)
                                       .with("value1", axis("x"))
                                       .with("value2", axis("y"))));
}

float result_for(const Compiled &program, int a, int b) {
  return world_value(program, {static_cast<float>(a), static_cast<float>(b), 0}).x;
}

TEST(IntegerMath, AgreesWithIntegerArithmetic) {
  const auto ratio = [](int a, int b) { return b != 0 ? static_cast<double>(a) / b : 0; };
  const std::vector<std::pair<const char *, std::function<double(int, int)>>> operations = {
      {"divide", [&](int a, int b) { return std::trunc(ratio(a, b)); }},
      {"divide_round", [&](int a, int b) { return std::round(ratio(a, b)); }},
      {"divide_floor", [&](int a, int b) { return std::floor(ratio(a, b)); }},
      {"divide_ceil", [&](int a, int b) { return std::ceil(ratio(a, b)); }},
      {"modulo", [](int a, int b) { return b != 0 ? a % b : 0; }},
      {"floored_modulo", [](int a, int b) { return b != 0 ? (a % b + b) % b : 0; }},
      {"power", [](int a, int b) { return a != 0 || b >= 0 ? std::trunc(std::pow(a, b)) : 0; }},
      {"gcd", [](int a, int b) { return std::gcd(a, b); }},
      {"lcm", [](int a, int b) { return std::lcm(a, b); }}};
  for (const auto &[name, expected] : operations) {
    const Compiled program = integer_program(name);
    for (int a = -9; a <= 9; a++) {
      for (int b = -6; b <= 6; b++) {
        EXPECT_EQ(result_for(program, a, b), expected(a, b)) << name << " " << a << " " << b;
      }
    }
  }
}

// Neighbours among Pell's numbers take the most steps.
TEST(IntegerMath, FindsTheDivisorOfTheSlowestPairs) {
  const Compiled program = integer_program("gcd");
  EXPECT_EQ(result_for(program, 2744210, 6625109), 1);
  EXPECT_EQ(result_for(program, 3 * 1136689, 3 * 470832), 3);
}

// The expected values are from Cycles 5.3, at a distance of two from the centre.
TEST(RadialTiling, HasCyclesCoordinatesOnWholeAndShortSides) {
  struct Sample {
    float degrees;
    Vector3 plain;
    float normalized_x, id, width, rotation;
  };
  for (const Sample &sample : {Sample{5, {-1.4414f, 0.4045f, 0}, 0.0169f, 0, 0.9646f, 0.8976f},
                               Sample{30, {-0.7307f, 0.8617f, 0}, 0.3076f, 0, 0.9646f, 0.8976f},
                               Sample{305, {1.4695f, 0.3862f, 0}, 0.9909f, 2, 0.9646f, 4.488f},
                               Sample{316, {-0.4144f, 0.3306f, 0}, 0.0882f, 3, 0.4042f, 5.8344f}}) {
    const float angle = sample.degrees * PI / 180;
    const auto value = [&](const char *output, bool normalizes) {
      const Recipe tiling = Recipe("radial_tiling", output)
                                .with_value("use_normalize", normalizes)
                                .with("vector", position())
                                .with("r_gon_sides", 3.5)
                                .with("r_gon_roundness", 0.5);
      const Vector3 point = {2 * std::cos(angle), 2 * std::sin(angle), 0};
      return world_value(Compiled(scene_with_world(tiling)), point);
    };
    EXPECT_TRUE(is_near(value("segment_coordinates", false), sample.plain, 2e-4f));
    EXPECT_TRUE(is_near(value("segment_coordinates", true),
                        {sample.normalized_x, sample.plain.y + 1, 0}, 2e-4f));
    EXPECT_EQ(value("segment_id", false).x, sample.id);
    EXPECT_NEAR(value("max_unit_parameter", false).x, sample.width, 2e-4f);
    EXPECT_NEAR(value("x_axis_A_angle_bisector", false).x, sample.rotation, 2e-4f);
  }
}

} // namespace
} // namespace tandem::test
