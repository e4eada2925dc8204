#include "core/agent/search.hpp"

#include <cmath>
#include <limits>
#include <string>
#include <tuple>

#include "core/agent/answers.hpp"
#include "core/error.hpp"
#include "core/game/game.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

/// The rows under the board once a placement's garbage has risen.
int lift_after(int lift, const Afterstate& child) {
  return child.clear.lines > 0 ? lift : lift + std::min(child.pending - lift, max_rise);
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
  return std::tie(a.fatal, b.value, b.depth, a.number) < std::tie(b.fatal, a.value, a.depth, b.number);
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
  bar_ = -std::numeric_limits<float>::infinity();
  best_worth_ = 0;
  nodes_ = 0;
  asked_.clear();
  candidates_.clear();
  roots_.clear();
  over_ = false;
  if (!spawn(position.board, position.queue[0])) settle_values();
}

void Search::advance(const Node& parent, Placement placement, int ply, Afterstate& child) const {
  child.board = parent.state.board;
  child.streak = parent.state.streak;
  child.placement = placement;
  child.clear = lock(child.board, child.streak, placement);
  child.spare = placement.piece == pieces_[ply] ? parent.state.spare : pieces_[ply];
  child.next = pieces_[ply + 1];
  child.bag = bags_[ply + 1];
  child.pending = parent.state.pending;
  if (child.clear.lines > 0) child.pending = std::max(child.pending - attack(child.clear), parent.lift);
}

Afterstate Search::afterstate(Placement placement) const {
  Afterstate child;
  advance(beams_[0][0], placement, 0, child);
  return child;
}

bool Search::is_fatal(const Node& parent, const Afterstate& child) const {
  if (locks_out(child.placement, parent.lift)) return true;
  const int lift = lift_after(parent.lift, child);
  const int top = child.board.height() + lift;
  if (top <= spawn_y) return false;
  const bool hold_stays_empty = parent.hold_empty && child.placement.piece == parent.state.spare;
  const std::optional<Piece> spawning = hold_stays_empty ? child.spare : child.next;
  // Whatever blocks a T blocks most pieces, so it stands in for an unknown one.
  return top > board_height || !spawn(child.board, spawning.value_or(Piece::t), lift);
}

void Search::expand(std::uint32_t parent_index) {
  const Node& parent = beams_[ply_][parent_index];
  const bool spare_playable = parent.state.spare != pieces_[ply_] && !(ply_ == 0 && spare_barred_);
  std::size_t count = 0;
  for (const std::optional<Piece> piece :
       {pieces_[ply_], spare_playable ? parent.state.spare : std::nullopt}) {
    if (!piece) continue;
    find_placements(parent.state.board, *piece, placements_);
    if (children_.size() < count + placements_.size()) children_.resize(count + placements_.size());
    for (const Placement placement : placements_) {
      Afterstate& child = children_[count];
      advance(parent, placement, ply_, child);
      const bool fatal = is_fatal(parent, child);
      const auto root = ply_ == 0 ? static_cast<std::uint16_t>(roots_.size()) : parent.line.root;
      const Line line{parent.gained + weight_ * reward(output_.rewards, child.clear), parent_index, root,
                      placement};
      if (ply_ == 0)
        roots_.push_back({.choice = {.placement = placement, .fatal = fatal, .number = root}, .best = line});
      if (fatal) continue;
      asked_.push_back(line);
      ++count;
    }
  }
  std::get<EncodeAfterstates>(encoder_->encode)({parent.state.board, visible_height},
                                                {children_.data(), count}, inputs_);
}

const Inputs* Search::question() {
  if (asked_.empty()) inputs_.reset(encoder_->inputs);
  while (!over_ && asked_.empty()) {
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
  check_answers(values, asked_.size());
  // A score rates the placement itself, so it counts at its own ply; a value is what follows it.
  const float weight = output_.meaning == Meaning::value ? weight_ * output_.discount : weight_;
  const std::size_t room = candidates_per_place * limits_.width;
  const bool last_ply = ply_ + 1 == limits_.plies;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    Line line = asked_[i];
    line.worth += weight * values[i];
    Root& root = roots_[line.root];
    if (root.choice.depth <= ply_ || line.worth > root.best.worth) {
      root.choice.depth = ply_ + 1;
      root.best = line;
    }
    if (last_ply || line.worth <= bar_) continue;
    candidates_.push_back(line);
    if (candidates_.size() == 2 * room) keep_best_candidates(room);
  }
  nodes_ += std::ssize(asked_);
  asked_.clear();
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
  advance(parent, line.placement, ply_, node.state);
  node.lift = lift_after(parent.lift, node.state);
  node.gained = output_.meaning == Meaning::value
                    ? parent.gained + weight_ * reward(output_.rewards, node.state.clear)
                    : line.worth;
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
  bar_ = -std::numeric_limits<float>::infinity();
}

void Search::end_ply() {
  const auto reached = [&](const Root& root) { return root.choice.depth == ply_ + 1; };
  std::optional<float> best;
  for (const Root& root : roots_) {
    if (reached(root)) best = std::max(best.value_or(root.best.worth), root.best.worth);
  }
  if (ply_ > 0) {
    for (const Node& node : beams_[ply_])
      roots_[node.line.root].choice.fatal = !reached(roots_[node.line.root]);
  }
  if (!best) return settle_values();

  best_worth_ = *best;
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
  float worst = best_worth_;
  for (Root& root : roots_) {
    root.choice.value = best_worth_ - root.deficit;
    worst = std::min(worst, root.choice.value);
  }
  for (Root& root : roots_) {
    if (root.choice.fatal) root.choice.value = std::min(worst, output_.rewards.death);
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
  return rank == 0 ? std::ranges::min_element(roots_, preferred, &Root::choice)->choice : choices()[rank];
}

std::vector<Placement> Search::plan(const Choice& choice) const {
  std::vector<Placement> plan(std::max(choice.depth, 1));
  Line line = roots_.at(choice.number).best;
  for (std::size_t ply = plan.size(); ply-- > 0;) {
    plan[ply] = line.placement;
    line = beams_[ply][line.parent].line;
  }
  return plan;
}

}  // namespace afterstate
