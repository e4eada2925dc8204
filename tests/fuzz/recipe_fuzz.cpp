#include "tests/fuzz/target.hpp"
#include "trainer/learn/training.hpp"

void consume(std::string_view bytes) { const afterstate::Training training(afterstate::parse_json(bytes)); }
