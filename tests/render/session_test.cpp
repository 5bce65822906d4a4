#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <tandem/tandem.h>

#include <algorithm>

namespace tandem {
namespace {

Session cpu_session(int samples, SessionOptions options = {}, int seed = 0) {
  Scene scene = Scene::load(SMALL_SCENE);
  scene.set_samples(samples);
  scene.set_seed(seed);
  options.device.devices = "cpu";
  return Session(std::move(scene), std::move(options));
}

std::vector<float> pixels_of(Session session) {
  EXPECT_TRUE(session.render());
  return session.image().pixels;
}

TEST(Session, TheCpusBitsDoNotDependOnTheThreadCount) {
  constexpr int max_threads = 7;
  const tbb::global_control more(tbb::global_control::max_allowed_parallelism, max_threads);
  tbb::task_arena(max_threads).execute([] {
    const std::vector<float> alone = pixels_of(cpu_session(100, {.threads = 1}));
    for (const int threads : {2, max_threads}) {
      EXPECT_TRUE(pixels_of(cpu_session(100, {.threads = threads})) == alone) << threads;
    }
  });
}

TEST(Session, TheSeedChangesTheNoise) {
  EXPECT_FALSE(pixels_of(cpu_session(2, {}, 1)) == pixels_of(cpu_session(2, {}, 2)));
}

TEST(Session, ProgressRisesToOne) {
  std::vector<double> fractions;
  const auto note = [&](const Progress &progress) { fractions.push_back(progress.fraction); };
  pixels_of(cpu_session(1000, {.progress = note}));
  ASSERT_FALSE(fractions.empty());
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST(Session, CancellingKeepsTheSamplesSoFar) {
  std::optional<Session> session;
  const auto cancel_when_begun = [&](const Progress &progress) {
    // With fewer, a pixel may have found no light yet.
    if (progress.samples >= 32) {
      session->cancel();
    }
  };
  Session &running = session.emplace(cpu_session(1 << 24, {.progress = cancel_when_begun}));
  EXPECT_FALSE(running.render());
  EXPECT_GT(running.report().samples, 0);
  EXPECT_GT(std::ranges::min(running.image().pixels), 0);
}

TEST(Session, AnExceptionFromTheProgressCallbackEndsTheRender) {
  const auto give_up = [](const Progress &) { throw std::domain_error("enough"); };
  EXPECT_THROW(cpu_session(1 << 24, {.progress = give_up}).render(), std::domain_error);
}

TEST(Session, RefusesMisuse) {
  EXPECT_THROW(cpu_session(1, {.threads = -1}), UsageError);
  EXPECT_THROW(cpu_session(1, {.device = {.build_timeout_seconds = 0}}), UsageError);
  Session session = cpu_session(1);
  session.render();
  EXPECT_THROW(session.render(), UsageError);
}

} // namespace
} // namespace tandem
