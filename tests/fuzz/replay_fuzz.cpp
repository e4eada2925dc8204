#include "core/agent/replay.hpp"
#include "tests/fuzz/target.hpp"

void consume(std::string_view bytes) { afterstate::Playback(bytes).verify(); }
