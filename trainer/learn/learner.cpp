#include "trainer/learn/learner.hpp"

#include <array>

namespace afterstate {

// Each is defined in the folder of its method.
extern const LearnerKind q_learner;
extern const LearnerKind value_learner;
extern const LearnerKind evolution_learner;

const LearnerKind& find_learner(std::string_view name) {
  static constexpr std::array table{
      &q_learner,
      &value_learner,
      &evolution_learner,
  };
  return choose_entry("learner", name, table);
}

}  // namespace afterstate
