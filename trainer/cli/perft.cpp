#include <atomic>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/game/movegen.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/files.hpp"
#include "trainer/cli/progress.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {
namespace {

/// Twelve pieces take years on an open board, and more could overflow the count.
constexpr std::size_t max_queue = 12;

/// One job for each first placement.
std::uint64_t perft_on_cores(const Board& board, std::span<const Piece> queue, int threads) {
  if (queue.size() == 1) return perft(board, queue);
  Placements firsts;
  find_placements(board, queue[0], firsts, Spins::ignored);
  Progress progress(std::max(firsts.size(), 1), "first placements");
  std::atomic<std::uint64_t> total = 0;
  on_cores(threads)(firsts.size(), [&](std::size_t i) {
    total += perft_after(board, firsts.begin()[i], queue.subspan(1));
    progress.add(1);
  });
  return total;
}

}  // namespace

void perft(const PerftArguments& arguments) {
  const std::vector<Piece> queue = parse_pieces(arguments.queue);
  if (queue.empty() || queue.size() > max_queue)
    throw Error("the queue must have 1 to 12 pieces, such as IOLJ");
  const std::string drawing = arguments.board.empty() ? "" : read_file(arguments.board, 1 << 20);
  const Board board = naming(arguments.board, [&] { return parse_board(drawing); });

  const std::uint64_t count = perft_on_cores(board, queue, arguments.threads);
  if (arguments.json) {
    print_report({{"queue", arguments.queue}, {"count", count}, {"cpu_seconds", cpu_seconds()}}, true);
  } else {
    fmt::println("{}", count);
  }
}

}  // namespace afterstate
