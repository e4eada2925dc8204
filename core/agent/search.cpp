#include "core/agent/search.hpp"

#include <cmath>
#include <limits>
#include <string>
#include <tuple>
#include <utility>

#include "core/agent/answers.hpp"
#include "core/error.hpp"
#include "core/game/game.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

constexpr float lowest = -std::numeric_limits<float>::infinity();

/// The rows under the board once a placement's garbage has risen.
int lift_after(int lift, const Afterstate& child) {
  return child.clear.lines > 0 ? lift : lift + std::min(child.pending - lift, max_rise);
}

/// Plays a placement. Of the pending rows, `lift` have risen and can no longer be cancelled.
[[gnu::always_inline]] inline void advance(const Afterstate& before, int lift, Placement placement,
                                           Afterstate& child) {
  child.placement = placement;
  child.streak = before.streak;
  child.spare = before.spare;
  child.next = before.next;
  child.bag = before.bag;
  child.pending = before.pending;
  child.clear = lock_on(before.board, child.board, child.streak, placement);
  if (child.clear.lines > 0) child.pending = std::max(child.pending - attack(child.clear), lift);
}

/// Equal for afterstates of one ply that play on alike.
std::uint64_t identity(const Afterstate& state) {
  const int rest = ordinal(state.spare.value_or(Piece::i)) | (state.streak.back_to_back ? 8 : 0) |
                   (state.streak.quads ? 16 : 0) | state.streak.combo << 5 | (state.pending & 0xff) << 13;
  return Random{state.board.hash() + rest}.next() | 1;
}

/// Adds to an open-addressed set whose size is a power of two. False if the key was there.
bool insert(std::vector<std::uint64_t>& set, std::uint64_t key) {
  for (std::size_t slot = key >> 32;; ++slot) {
    std::uint64_t& entry = set[slot & (set.size() - 1)];
    if (entry == key) return false;
    if (entry != 0) continue;
    entry = key;
    return true;
  }
}

/// A total order, so that every standard library keeps the same lines.
constexpr auto better = [](const auto& a, const auto& b) {
  if (a.worth != b.worth) return a.worth > b.worth;
  return std::tie(a.parent, a.placement) < std::tie(b.parent, b.placement);
};

/// Among fatal choices, and equal ones, the line that lasts longest comes first.
constexpr auto preferred = [](const Choice& a, const Choice& b) {
  if (a.fatal != b.fatal) return b.fatal;
  if (a.value != b.value) return a.value > b.value;
  return std::tie(b.depth, a.number) < std::tie(a.depth, b.number);
};

/// Transpositions are dropped only as the beam is filled, so more candidates are held than it has room for.
constexpr std::size_t candidates_per_place = 3;

}  // namespace

Search::Search(const Encoder& encoder, const Output& output) : encoder_(&encoder), output_(output) {
  if (encoder.game != "modern") {
    throw Error("this model plays " + std::string(encoder.game) + "; choose one for the modern game");
  }
}

void Search::start(const Position& position, SearchLimits limits) {
  if (position.queue.empty()) throw Error("the position has no piece to play");
  limits_ = limits;
  spare_barred_ = position.hold_used && position.hold;

  // Holding into an empty hold plays the second piece and spares the first: just as if the first were held
  // already. So every ply chooses between a spare and the next piece, and spares the other.
  pieces_.assign(position.queue.begin() + (position.hold ? 0 : 1), position.queue.end());
  limits_.plies = std::clamp(static_cast<int>(pieces_.size()), 1, std::min(limits.plies, max_plies));
  bags_.assign(pieces_.size() + 2, position.bag);
  for (std::size_t i = pieces_.size(); i > 1; --i)
    bags_[i - 2] = put_back(bags_[i - 1], pieces_[i - 1].value_or(Piece::i));
  pieces_.resize(bags_.size());

  beams_.resize(max_plies);
  beams_[0] = {{.state = {.board = position.board,
                          .streak = position.streak,
                          .spare = position.hold.value_or(position.queue[0]),
                          .pending = position.pending},
                .hold_empty = !position.hold}};
  ply_ = 0;
  weight_ = 1;
  next_parent_ = 0;
  bar_ = lowest;
  ply_best_ = lowest;
  best_worth_ = 0;
  nodes_ = 0;
  asked_count_ = 0;
  candidates_.clear();
  roots_.clear();
  over_ = false;
  if (!spawn(position.board, position.queue[0])) settle_values();
}

Afterstate Search::about_to_play(const Node& parent, Piece piece, int ply) const {
  Afterstate state = parent.state;
  if (piece != pieces_[ply]) state.spare = pieces_[ply];
  state.next = pieces_[ply + 1];
  state.bag = bags_[ply + 1];
  return state;
}

Afterstate Search::afterstate(Placement placement) const {
  Afterstate child;
  advance(about_to_play(beams_[0][0], placement.piece, 0), 0, placement, child);
  return child;
}

inline bool Search::is_fatal(const Node& parent, const Afterstate& child) const {
  if (locks_out(child.placement, parent.lift)) return true;
  const int lift = lift_after(parent.lift, child);
  const int top = child.board.height() + lift;
  if (top <= spawn_y) return false;
  const bool hold_stays_empty = parent.hold_empty && child.placement.piece == parent.state.spare;
  const std::optional<Piece> spawning = hold_stays_empty ? child.spare : child.next;
  // Whatever blocks a T blocks most pieces, so it stands in for an unknown one.
  return top > board_height || !spawn(child.board, spawning.value_or(Piece::t), lift);
}

inline float Search::gained(const Node& parent, const Afterstate& child) const {
  const int cancelled = parent.state.pending - child.pending;
  return parent.gained + weight_ * reward(output_.rewards, child.clear, attack(child.clear) - cancelled);
}

void Search::expand(std::uint32_t parent_index, Piece piece) {
  // Local copies, because a store of a byte could change any member, for all that the compiler knows.
  const Node& parent = beams_[ply_][parent_index];
  const Afterstate before = about_to_play(parent, piece, ply_);
  const int lift = parent.lift;
  const bool first_ply = ply_ == 0;
  const bool near_top = before.board.height() + before.pending + 4 > spawn_y;
  const Line quiet{parent.gained + weight_ * reward(output_.rewards, {}, 0), parent_index, parent.line.root};

  find_placements(before.board, piece, placements_);
  const auto count = static_cast<std::size_t>(placements_.size());
  if (children_.size() < count) children_.resize(count);
  if (asked_.size() < asked_count_ + count) asked_.resize(asked_count_ + count);
  Afterstate* child = children_.data();
  Line* line = asked_.data() + asked_count_;
  for (const Placement placement : placements_) {
    advance(before, lift, placement, *child);
    *line = quiet;
    line->placement = placement;
    if (child->clear.lines > 0) line->worth = gained(parent, *child);
    const bool fatal = near_top && is_fatal(parent, *child);
    if (first_ply) {
      line->root = static_cast<std::uint16_t>(roots_.size());
      Choice& choice = roots_.emplace_back().choice;
      choice.placement = placement;
      choice.fatal = fatal;
      choice.number = line->root;
    }
    if (fatal) continue;
    ++child;
    ++line;
  }
  asked_count_ = line - asked_.data();
  std::get<EncodeAfterstates>(encoder_->encode)({before.board, visible_height}, {children_.data(), child},
                                                inputs_);
}

void Search::expand(std::uint32_t parent_index) {
  const std::optional<Piece> next = pieces_[ply_];
  const std::optional<Piece> spare = beams_[ply_][parent_index].state.spare;
  if (next) expand(parent_index, *next);
  if (spare && spare != next && !(ply_ == 0 && spare_barred_)) expand(parent_index, *spare);
}

const Inputs* Search::question() {
  if (asked_count_ == 0) inputs_.reset(encoder_->inputs);
  while (!over_ && asked_count_ == 0) {
    const std::size_t parents = beams_[ply_].size();
    if (next_parent_ == parents) {
      end_ply();
      continue;
    }
    while (next_parent_ < parents && inputs_.rows() < limits_.batch_rows) expand(next_parent_++);
  }
  return over_ ? nullptr : &inputs_;
}

void Search::answer(std::span<const float> values) {
  check_answers(values, asked_count_);
  // A score rates the placement itself, so it counts at its own ply; a value is what follows it.
  const float weight = output_.meaning == Meaning::value ? weight_ * output_.discount : weight_;
  const std::size_t room = candidates_per_place * limits_.width;
  const bool last_ply = ply_ + 1 == limits_.plies;
  float best = ply_best_;
  for (std::size_t i = 0; i < values.size(); ++i) {
    Line line = asked_[i];
    line.worth += weight * values[i];
    best = std::max(best, line.worth);
    Root& root = roots_[line.root];
    if (root.choice.depth <= ply_ || line.worth > root.best.worth) {
      root.choice.depth = ply_ + 1;
      root.best = line;
    }
    if (last_ply || line.worth <= bar_) continue;
    candidates_.push_back(line);
    if (candidates_.size() == 2 * room) keep_best_candidates(room);
  }
  ply_best_ = best;
  nodes_ += std::ssize(values);
  asked_count_ = 0;
}

void Search::finish(const Evaluator& evaluator) {
  while (const Inputs* inputs = question()) {
    evaluator(*inputs, values_);
    answer(values_);
  }
}

void Search::keep_best_candidates(std::size_t count) {
  if (candidates_.size() <= count) return;
  const auto last = candidates_.begin() + static_cast<std::ptrdiff_t>(count) - 1;
  std::nth_element(candidates_.begin(), last, candidates_.end(), better);
  bar_ = last->worth;
  candidates_.resize(count);
}

Search::Node Search::grow(const Line& line) const {
  const Node& parent = beams_[ply_][line.parent];
  Node node{.line = line, .hold_empty = parent.hold_empty && line.placement.piece == parent.state.spare};
  advance(about_to_play(parent, line.placement.piece, ply_), parent.lift, line.placement, node.state);
  node.lift = lift_after(parent.lift, node.state);
  node.gained = output_.meaning == Meaning::value ? gained(parent, node.state) : line.worth;
  return node;
}

void Search::fill_beam() {
  const auto width = static_cast<std::size_t>(limits_.width);
  keep_best_candidates(candidates_per_place * width);
  std::ranges::sort(candidates_, better);
  seen_.assign(std::bit_ceil(2 * width), 0);
  std::vector<Node>& beam = beams_[ply_ + 1];
  beam.clear();
  for (std::size_t i = 0; i < candidates_.size() && beam.size() < width; ++i) {
    const Node node = grow(candidates_[i]);
    // First placements that differ only in a spin both stay, so that they are shown the same value.
    if (ply_ == 0 || insert(seen_, identity(node.state))) beam.push_back(node);
  }
  candidates_.clear();
  bar_ = lowest;
}

void Search::end_ply() {
  const auto reached = [&](const Root& root) { return root.choice.depth == ply_ + 1; };
  if (ply_ > 0) {
    for (const Node& node : beams_[ply_])
      roots_[node.line.root].choice.fatal = !reached(roots_[node.line.root]);
  }
  if (ply_best_ == lowest) return settle_values();

  best_worth_ = std::exchange(ply_best_, lowest);
  for (Root& root : roots_) {
    if (reached(root)) root.deficit = best_worth_ - root.best.worth;
  }
  if (ply_ + 1 == limits_.plies) return settle_values();
  fill_beam();
  ++ply_;
  weight_ *= output_.discount;
  next_parent_ = 0;
}

void Search::settle_values() {
  float worst = std::min(best_worth_, output_.rewards.death);
  bool any_fatal = false;
  for (Root& root : roots_) {
    root.choice.value = best_worth_ - root.deficit;
    worst = std::min(worst, root.choice.value);
    any_fatal |= root.choice.fatal;
  }
  for (std::size_t i = 0; any_fatal && i < roots_.size(); ++i) {
    if (roots_[i].choice.fatal) roots_[i].choice.value = worst;
  }
  over_ = true;
}

std::vector<Choice> Search::choices() const {
  std::vector<Choice> ranked(roots_.size());
  std::ranges::transform(roots_, ranked.begin(), &Root::choice);
  std::ranges::sort(ranked, preferred);
  return ranked;
}

Choice Search::choice(std::size_t rank) const {
  check_rank(rank, over_ ? roots_.size() : 0);
  // No value is above the best line's, so there is seldom anything to compare.
  const Choice* best = nullptr;
  for (const Root& root : roots_) {
    if (root.choice.value == best_worth_ && (best == nullptr || preferred(root.choice, *best)))
      best = &root.choice;
  }
  return rank == 0 && best != nullptr && !best->fatal ? *best : choices()[rank];
}

std::vector<Placement> Search::plan(const Choice& choice) const {
  if (choice.depth == 0) return {choice.placement};
  std::vector<Placement> plan(choice.depth);
  Line line = roots_.at(choice.number).best;
  for (std::size_t ply = plan.size(); ply-- > 0;) {
    plan[ply] = line.placement;
    line = beams_[ply][line.parent].line;
  }
  return plan;
}

}  // namespace afterstate
