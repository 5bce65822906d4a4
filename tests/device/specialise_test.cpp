#include "kernel/host/embedded.h"
#include "kernel/host/specialise.h"
#include "kernel/layout/features.h"

#include <gtest/gtest.h>

namespace tandem::kernel {
namespace {

std::string in_kernel(const std::string &body) {
  return "__kernel void k() {\n" + body + "}\n";
}

TEST(Specialise, DropsTheBlocksOfAMissingFeatureAndWhatOnlyTheyUse) {
  const std::string unused =
      "#define SIZE 4\nenum { A = SIZE, B };\ntypedef struct {\nint a[B];\n} S;\n"
      "ASSERT_SIZE(S, 20);\nKERNEL_FN void\nf(S s) {\n}\n";
  const std::string source =
      unused +
      in_kernel("if (HAS_FEATURE(scene, VOLUMES) && (a || b)) {\nif (c) {\nf(s);\n}\n}\ng();\n");
  EXPECT_EQ(specialise(source, FEATURE_VOLUMES), source);
  EXPECT_EQ(specialise(source, FEATURE_LAMPS), in_kernel("\ng();\n"));
}

TEST(Specialise, KeepsTheOtherBranches) {
  EXPECT_EQ(specialise(in_kernel("if (HAS_FEATURE(s, SKY)) {\na();\n} else {\nb();\n}\n"), 0),
            in_kernel("if (false) {} else {\nb();\n}\n"));
  EXPECT_EQ(
      specialise(in_kernel("if (a) {\n} else if (HAS_FEATURE(s, SKY)) {\nb();\n}\nc();\n"), 0),
      in_kernel("if (a) {\n} else if (false) {}\nc();\n"));
}

TEST(Specialise, KeepsABlockThatCanRunWithoutTheFeature) {
  for (const char *rest : {" || a", " && a || b", " && a ? b : c", " == a"}) {
    const std::string source =
        in_kernel(std::string("if (HAS_FEATURE(s, SKY)") + rest + ") {\nf();\n}\n");
    EXPECT_EQ(specialise(source, 0), source);
  }
}

TEST(Specialise, DropsTheListEntriesOfAMissingFeature) {
  const std::string source = "#define LIST(X) \\\nX(a, FEATURE_SKY) \\\nX(d, FEATURE_SKY) \\\nX(b, "
                             "0) \\\nX(c, FEATURE_LAMPS)\nLIST(F)\n";
  EXPECT_EQ(specialise(source, FEATURE_LAMPS),
            "#define LIST(X) \\\nX(b, 0) \\\nX(c, FEATURE_LAMPS)\nLIST(F)\n");
}

TEST(Specialise, LeavesNoTraceOfRichShadingInAPlainProgram) {
  const std::string plain = specialise(program_source("mega"), FEATURES_PLAIN);
  for (const char *function :
       {"svm_noise(", "medium_at(", "optics_reflectance(", "walk_on(", "light_tree_sample("}) {
    EXPECT_NE(program_source("mega").find(function), std::string::npos) << function;
    EXPECT_EQ(plain.find(function), std::string::npos) << function;
  }
}

TEST(Squeeze, LeavesStringsAndComparisonsAlone) {
  EXPECT_EQ(kernel::squeeze("a = f(b, c == d);\nasm(\"x, y\", z);\n#define A (1, 2)"),
            "a=f(b,c==d);\nasm(\"x, y\", z);\n#define A (1,2)");
  EXPECT_EQ(kernel::squeeze("if (a) { b = 0xe + c * *d - -e / *f; }"),
            "if (a){ b=0xe +c**d - -e / *f; }");
}

} // namespace
} // namespace tandem::kernel
