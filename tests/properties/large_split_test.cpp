#include "coppice/data/split.hpp"
#include "support/catch.hpp"
#include "support/small_tables.hpp"

using namespace coppice;

// The rows times the held-out rows are past 2^32.
TEST_CASE("A stratified split of 200,000 rows takes its share of every class", "[properties]") {
  const Dataset data = table_of({up_to(200'000)}, numbers(200'000, [](int i) { return i % 2; }));
  const Dataset held = train_test_split(data).test;
  CHECK(held.rows() == 50'000);
  CHECK(held.targets().sum() == 25'000);
}
