#include <pthread.h>

#include <future>

#include "coppice/explain/path.hpp"
#include "coppice/explain/rules.hpp"
#include "coppice/io/cpp.hpp"
#include "coppice/io/dot.hpp"
#include "coppice/io/json.hpp"
#include "coppice/io/svg.hpp"
#include "coppice/io/text.hpp"
#include "output/specimens.hpp"
#include "support/catch.hpp"

using namespace coppice;

namespace {

/// The result of `work`, run on a thread with a stack of 512 KiB.
template <class Work>
auto on_small_stack(const Work& work) {
  using Task = std::packaged_task<decltype(work())()>;
  Task task(work);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{512} * 1024);
  const auto run = [](void* erased) -> void* {
    (*static_cast<Task*>(erased))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &task) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return task.get_future().get();
}

}  // namespace

TEST_CASE("a tree 4999 deep is saved, loaded and explained on a small stack", "[output]") {
  const Tree& tree = deep_specimen().tree;
  REQUIRE(tree.depth() == 4999);
  CHECK(on_small_stack([&] { return tree_from_json(to_json(tree)) == tree; }));
  const Eigen::RowVectorXd last = Eigen::RowVectorXd::Constant(1, 4999);
  CHECK(on_small_stack([&] { return explain(tree, last).steps.size(); }) == 5000);
}

TEST_CASE("a tree 4999 deep is exported on a small stack, in text of linear size", "[output]") {
  const Tree& tree = deep_specimen().tree;
  const auto texts = on_small_stack([&] {
    return std::vector{to_text(tree), to_rules(tree), to_dot(tree), to_svg(tree), to_cpp(tree)};
  });
  for (const std::string& text : texts) {
    CHECK(text.find("4998.5") != std::string::npos);
    CHECK(text.size() < 1500 * tree.nodes().size());
  }
}
