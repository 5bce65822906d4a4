#include "kernel/host/embedded.h"
#include "kernel/host/short_names.h"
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
  EXPECT_EQ(specialise(source, FEATURE_VOLUMES),
            unused + in_kernel("if (true && (a || b)) {\nif (c) {\nf(s);\n}\n}\ng();\n"));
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
    EXPECT_EQ(specialise(source, 0), in_kernel(std::string("if (false") + rest + ") {\nf();\n}\n"));
  }
}

TEST(Specialise, DropsTheListEntriesOfAMissingFeature) {
  const std::string source = "#define LIST(X) \\\nX(a, FEATURE_SKY) \\\nX(d, FEATURE_SKY) \\\nX(b, "
                             "0) \\\nX(c, FEATURE_LAMPS)\nLIST(F)\n";
  EXPECT_EQ(specialise(source, FEATURE_LAMPS),
            "#define LIST(X) \\\nX(b, 0) \\\nX(c, 1)\nLIST(F)\n");
}

TEST(Specialise, NamesTheBitOfAFeatureThatIsLookedUpAtRunTime) {
  EXPECT_EQ(specialise(in_kernel("f(FEATURE_IN(g(a, b), LAMPS));\n"), 0),
            in_kernel("f(((g(a, b).low&8U)!=0));\n"));
  EXPECT_THROW(specialise(in_kernel("f(FEATURE_IN(a, LIMPS));\n"), 0), std::invalid_argument);
}

TEST(Features, KeepAllTheirBitsWhenPacked) {
  PackedFeatures set = pack_features(Features{1} << 63);
  set |= Features{1} << 32 | 1;
  EXPECT_EQ(set.low, 1U);
  EXPECT_EQ(set.high, 0x80000001U);
  EXPECT_EQ(features_in(set), 0x8000000100000001U);
}

TEST(Features, AreImpliedThroughOthers) {
  EXPECT_EQ(with_implied_features(FEATURE_BURLEY), FEATURE_BURLEY | FEATURE_SUBSURFACE |
                                                       FEATURE_VISIBILITY | FEATURE_PATH_STATE |
                                                       FEATURE_HISTORY | FEATURE_RARE_SHADERS);
}

// Otherwise a program would be given a shader that it cannot run.
TEST(Features, ThatAProgramCannotShadeSendTheirShadersToOneThatCan) {
  for (const FeatureRow &row : feature_table) {
    const unsigned able = row.programs & (IN_SHADE | IN_RICH | IN_RARE);
    const Features implied = with_implied_features(row.feature);
    if (able == IN_RARE) {
      EXPECT_NE(implied & FEATURE_RARE_SHADERS, 0U) << row.name;
    } else if (able == (IN_RICH | IN_RARE)) {
      EXPECT_NE(implied & FEATURE_RICH_SHADERS, 0U) << row.name;
    } else {
      EXPECT_TRUE(able == 0 || able == (IN_SHADE | IN_RICH | IN_RARE)) << row.name;
    }
  }
}

TEST(Specialise, LeavesNoTraceOfRichShadingInAPlainProgram) {
  const std::string plain = specialise(program_source("mega"), FEATURES_PLAIN);
  for (const char *function :
       {"svm_noise(", "medium_at(", "optics_reflectance(", "walk_on(", "light_tree_sample("}) {
    EXPECT_NE(program_source("mega").find(function), std::string::npos) << function;
    EXPECT_EQ(plain.find(function), std::string::npos) << function;
  }
}

TEST(ShortNames, GoToTheProgramsOwnWordsWithTheMostUsedFirst) {
  EXPECT_EQ(with_short_names("#define LIMIT 4\nenum { FIRST=LIMIT,AA };\n"
                             "KERNEL_FN float twice(float value){\nreturn value+value*FIRST;\n}\n"),
            "#define AC 4\nenum { AD=AC,AA };\n"
            "KERNEL_FN float AE(float AB){\nreturn AB+AB*AD;\n}\n");
}

TEST(ShortNames, LeaveWhatTheDriverOrTheHostKnows) {
  for (const char *text :
       {"__kernel void split_shade(__global uint4 *p){}",
        "const float length=length(v.xyz)*1e-5f*0x1.fffffep-1f;",
        "#ifdef KERNEL_PAGES\nbarrier(CLK_LOCAL_MEM_FENCE);\n#endif", "enum { A=GROUP_SIZE };",
        "asm(\"red.global.add\");", "#define E(t) ElementOf_##t"}) {
    EXPECT_EQ(with_short_names(text), text);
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
