#include "core/game/movegen.hpp"

#include <utility>

#include "core/game/motion.hpp"
#include "core/game/plane.hpp"

namespace afterstate {
namespace {

/// Calls `body.template operator()<i>()` for i from 0 to Count - 1, so that i can choose a shift.
template <int Count, class Body>
[[gnu::always_inline]] inline void unrolled(Body body) {
  [&]<int... I>(std::integer_sequence<int, I...>) {
    (body.template operator()<I>(), ...);
  }(std::make_integer_sequence<int, Count>{});
}

/// Under a stack this low, a piece can turn and cross freely at the spawn, so all open air is within reach.
constexpr int open_air_height = 17;
/// And under one this low, no position that touches the stack, nor any kick from one, leaves 16 rows.
constexpr int small_plane_height = 12;

/// The positions of one piece's centre, as a plane for each rotation.
template <Piece P, int Height, Spins S>
class Flood {
  using Cells = Plane<Height>;
  /// Turning an O changes nothing.
  static constexpr int rotations = P == Piece::o ? 1 : 4;
  static constexpr int distinct = distinct_rotations(P);
  static constexpr bool tracks_spins = P == Piece::t && S == Spins::told_apart;

 public:
  Flood(const Board& board, int stack_height) : filled_(board.rows()) {
    unrolled<distinct>([&]<int R>() { fits_[R] = fitting<R>(~filled_); });
    if constexpr (tracks_spins) find_corners();
    if (stack_height <= open_air_height) {
      const Cells air = ~under(filled_);
      unrolled<distinct>([&]<int R>() { reached_[R] = fitting<R>(air); });
      // Most tucks are this short, and looking costs less than a wrong guess at whether there are any.
      step<distinct>();
      step<distinct>();
      if (!unsettled()) return;
      unrolled<rotations - distinct>([&]<int R>() { reached_[R + 2] = as_twin<R>(reached_[R]); });
    } else if (const auto start = spawn(board, P)) {
      std::array<Row, board_height> rows{};
      rows[start->y] = 1U << spawn_x;
      reached_[0] = start_ = Cells(rows);
    }
    unrolled<rotations - distinct>([&]<int R>() { fits_[R + 2] = as_twin<R>(fits_[R]); });
    flood();
  }

  /// Calls `visit(rotation, spin, centres)` for each kind of placement.
  template <class Visit>
  [[gnu::always_inline]] void each(Visit visit) const {
    unrolled<distinct>([&]<int R>() {
      constexpr auto rotation = static_cast<Rotation>(R);
      const Cells landed = merged<R>() & resting(R);
      if constexpr (tracks_spins) {
        if (const Cells cornered = landed & cornered_; cornered.any()) {
          const Cells front = ~(empty_at<R>() | empty_at<(R + 1) % 4>());
          const Cells slid_in = stepped(reached_[R]) | (R == 0 ? start_ : Cells());
          visit(rotation, Spin::full, cornered & ((turned_in_[R] & front) | last_kicked_in_[R]));
          visit(rotation, Spin::mini, (cornered & turned_in_[R]) - front);
          visit(rotation, Spin::none, landed - (cornered - slid_in));
          return;
        }
      }
      visit(rotation, Spin::none, landed);
    });
  }

 private:
  /// The centres at which all four cells of the piece lie in `empty`.
  template <int R>
  static Cells fitting(const Cells& empty) {
    Cells result = empty;
    unrolled<4>([&]<int I>() {
      constexpr Cell cell = shape(P, static_cast<Rotation>(R)).cells[I];
      result = result & empty.template moved<-cell.x, -cell.y>();
    });
    return result;
  }

  /// The cells and all that lies under them. Each step doubles the distance covered.
  static Cells under(Cells cells) {
    cells = cells | cells.template moved<0, -1>();
    cells = cells | cells.template moved<0, -2>();
    cells = cells | cells.template moved<0, -4>();
    cells = cells | cells.template moved<0, -8>();
    if constexpr (Height > 16) cells = cells | cells.template moved<0, -8>();
    return cells;
  }

  /// One step left, right or down from each position.
  static Cells stepped(const Cells& from) {
    return from.template moved<-1, 0>() | from.template moved<1, 0>() | from.template moved<0, -1>();
  }

  [[nodiscard]] Cells resting(int rotation) const {
    return fits_[rotation] - fits_[rotation].template moved<0, 1>();
  }

  /// Rotation R + 2 of an I, S or Z covers the same cells as rotation R, from a centre this far from that
  /// one.
  template <int R>
  static constexpr Placement twin = canonical(placed(P, static_cast<Rotation>(R + 2), 0, 0));

  template <int R>
  static Cells as_twin(const Cells& centres) {
    return centres.template moved<-twin<R>.x, -twin<R>.y>();
  }

  /// Whatever a twin has reached is a placement of rotation R too.
  template <int R>
  [[nodiscard]] Cells merged() const {
    if constexpr (distinct == 2) {
      return reached_[R] | reached_[R + 2].template moved<twin<R>.x, twin<R>.y>();
    } else {
      return reached_[R];
    }
  }

  /// The centres whose corner number `Corner` is an empty cell of the board.
  template <int Corner>
  [[nodiscard]] Cells empty_at() const {
    return (~filled_).template moved<-t_corners[Corner].x, -t_corners[Corner].y>();
  }

  void find_corners() {
    const Cells a = empty_at<0>();
    const Cells b = empty_at<1>();
    const Cells c = empty_at<2>();
    const Cells d = empty_at<3>();
    // Two of four are empty if either pair is, or one of each pair.
    cornered_ = ~((a & b) | (c & d) | ((a | b) & (c | d)));
  }

  /// Whether more flooding could add a placement: a resting place is missing, or might be spun into.
  [[nodiscard]] bool unsettled() const {
    Cells open;
    unrolled<distinct>([&]<int R>() {
      open = open | (resting(R) - merged<R>());
      if constexpr (tracks_spins) open = open | (resting(R) & cornered_);
    });
    return open.any();
  }

  /// Takes one step in each of the first `Count` rotations. Returns what is new.
  template <int Count>
  Cells step() {
    Cells grown;
    unrolled<Count>([&]<int R>() {
      const Cells fresh = (stepped(reached_[R]) & fits_[R]) - reached_[R];
      reached_[R] = reached_[R] | fresh;
      grown = grown | fresh;
    });
    return grown;
  }

  /// Turns every reached position of rotation R, each by the first kick that fits. Returns what is new.
  template <int R, Turn T>
  [[gnu::always_inline]] Cells turn() {
    constexpr auto from = static_cast<Rotation>(R);
    constexpr int to = ordinal(turned(from, T));
    Cells waiting = reached_[R];
    Cells arrived;
    unrolled<kick_count>([&]<int Test>() {
      constexpr Cell by = kick(P, from, T, Test);
      const Cells passing = waiting & fits_[to].template moved<-by.x, -by.y>();
      const Cells kicked = passing.template moved<by.x, by.y>();
      waiting = waiting - passing;
      arrived = arrived | kicked;
      if constexpr (tracks_spins) {
        Cells& record = Test == kick_count - 1 ? last_kicked_in_[to] : turned_in_[to];
        record = record | kicked;
      }
    });
    const Cells fresh = arrived - reached_[to];
    reached_[to] = reached_[to] | fresh;
    return fresh;
  }

  /// Each round turns and steps, until nothing is missing or nothing is new.
  void flood() {
    for (Cells grown = ~Cells(); grown.any();) {
      grown = Cells();
      if constexpr (rotations > 1) {
        unrolled<rotations>([&]<int R>() {
          Cells wanted = fits_[R] - reached_[R];
          if constexpr (tracks_spins) wanted = wanted | (resting(R) & cornered_);
          if (!wanted.any()) return;
          grown = grown | turn<(R + 3) % 4, Turn::clockwise>();
          grown = grown | turn<(R + 1) % 4, Turn::anticlockwise>();
        });
      }
      for (Cells fresh = step<rotations>(); fresh.any(); fresh = step<rotations>()) grown = fresh;
      if (!unsettled()) return;
    }
  }

  Cells filled_;
  Cells start_;
  Cells cornered_;
  std::array<Cells, rotations> fits_;
  std::array<Cells, rotations> reached_;
  std::array<Cells, rotations> turned_in_;
  std::array<Cells, rotations> last_kicked_in_;
};

template <Piece P, Spins S, class Visit>
[[gnu::flatten]] void flood_piece(const Board& board, Visit visit) {
  const int height = board.height();
  if (height <= small_plane_height) {
    Flood<P, 16, S>(board, height).each(visit);
  } else {
    Flood<P, board_height, S>(board, height).each(visit);
  }
}

template <class Visit>
void flood(const Board& board, Piece piece, Spins spins, Visit visit) {
  switch (piece) {
    case Piece::i: return flood_piece<Piece::i, Spins::ignored>(board, visit);
    case Piece::o: return flood_piece<Piece::o, Spins::ignored>(board, visit);
    case Piece::l: return flood_piece<Piece::l, Spins::ignored>(board, visit);
    case Piece::j: return flood_piece<Piece::j, Spins::ignored>(board, visit);
    case Piece::s: return flood_piece<Piece::s, Spins::ignored>(board, visit);
    case Piece::z: return flood_piece<Piece::z, Spins::ignored>(board, visit);
    case Piece::t:
      return spins == Spins::ignored ? flood_piece<Piece::t, Spins::ignored>(board, visit)
                                     : flood_piece<Piece::t, Spins::told_apart>(board, visit);
  }
}

}  // namespace

void find_placements(const Board& board, Piece piece, Placements& list, Spins spins) {
  list.clear();
  flood(board, piece, spins, [&](Rotation rotation, Spin spin, const auto& centres) {
    centres.each([&](int x, int y) { list.add(placed(piece, rotation, x, y, spin)); });
  });
}

bool reachable(const Board& board, Placement placement) {
  Placements list;
  find_placements(board, placement.piece, list);
  return std::ranges::find(list, canonical(placement)) != list.end();
}

std::uint64_t perft(const Board& board, std::span<const Piece> queue) {
  if (queue.empty()) return 1;
  std::uint64_t total = 0;
  if (queue.size() == 1) {
    flood(board, queue[0], Spins::ignored,
          [&](Rotation, Spin, const auto& centres) { total += centres.count(); });
    return total;
  }
  Placements list;
  find_placements(board, queue[0], list, Spins::ignored);
  for (const Placement placement : list) total += perft_after(board, placement, queue.subspan(1));
  return total;
}

std::uint64_t perft_after(const Board& board, Placement first, std::span<const Piece> queue) {
  if (locks_out(first)) return 0;
  Board after;
  after.lock_on(board, first);
  return perft(after, queue);
}

}  // namespace afterstate
