#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using HugeRequestTest = ArenaTest;

TEST_F(HugeRequestTest, F_S8_AFloodOfEmptyInputsIsRefusedBeforeItIsParsed) {
  v1::SubmitInputsRequest request;
  for (int i = 0; i < 50'000; ++i) request.add_inputs();
  EXPECT_EQ(Call(Start()->stub(), &v1::CombatService::Stub::SubmitInputs, request).status().message(),
            "LIMIT_EXCEEDED: inputs has 11001 or more entries; the limit is 1000");
}

}  // namespace
}  // namespace lairkeep::combat
