// The processes that a launcher such as mpirun has started, each running the same command. Rank 0 leads: it
// alone writes files and reports. Without a launcher there is one rank.
#pragma once

#include <cstdint>
#include <string>

#include "trainer/mpi/messenger.hpp"

namespace afterstate {

/// Joins the other ranks, the first time. Null if there are none.
Messenger* other_ranks();

/// Ends this rank's part, once all have come this far.
void leave_ranks();
/// Ends all ranks, if there are others, whatever they are doing.
void abort_ranks(int status);

/// False only once this process has joined as a rank other than 0.
bool leads();

enum class Tag : std::uint8_t { announcement, sum, request, first_reply };

/// Waits for a message, asleep for most of the time.
Message receive(Messenger& messenger, int tag);

// Every rank must call these, in the same order.

/// What the leader passed.
std::string announce(std::string bytes);
/// The sum of what all have passed.
double sum_over_ranks(double value);

}  // namespace afterstate
