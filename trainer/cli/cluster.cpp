#include "trainer/cli/cluster.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "trainer/cli/cores.hpp"
#include "trainer/cli/ranks.hpp"

namespace afterstate {
namespace {

/// A thread asks for more jobs at a time until they take this long, so that messages cost little.
constexpr double batch_seconds = 0.01;

int threads_here(int asked) {
  const int cores = usable_cores();
  if (asked > 0) return std::min(asked, cores);
  // A rank that cannot use the whole machine has been given its share already.
  const bool shared =
      other_ranks() != nullptr && cores == static_cast<int>(std::thread::hardware_concurrency());
  return shared ? std::max(cores / other_ranks()->neighbours(), 1) : cores;
}

std::string packed(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

/// One thread's part: it returns each batch's results with its request for the next, until that is empty.
void work(Messenger& messenger, int thread, const Cluster::Job& job) {
  const int reply_tag = ordinal(Tag::first_reply) + thread;
  Json request{{"reply_tag", reply_tag}, {"wanted", 1}, {"first", 0}, {"results", Json::array()}};
  for (;;) {
    messenger.send(0, ordinal(Tag::request), packed(request));
    const auto [first, count] =
        Json::from_cbor(receive(messenger, reply_tag).bytes).get<std::pair<std::size_t, std::size_t>>();
    if (count == 0) return;
    const Stopwatch batch;
    request["first"] = first;
    request["results"].clear();
    try {
      for (std::size_t number = first; number < first + count; ++number)
        request["results"].push_back(job(number));
    } catch (const std::exception& error) {
      request["error"] = error.what();
    }
    request["wanted"] = batch.seconds() < batch_seconds ? 2 * count : (count + 1) / 2;
  }
}

/// The leader's part. Returns the error that a job met, if any, once every thread has been sent away.
std::optional<std::string> hand_out(Messenger& messenger, std::size_t threads, std::size_t count,
                                    const Cluster::Take& take) {
  std::optional<std::string> error;
  std::size_t next = 0;
  for (std::size_t working = threads; working > 0;) {
    const Message message = receive(messenger, ordinal(Tag::request));
    const Json request = Json::from_cbor(message.bytes);
    std::size_t number = request["first"];
    for (const Json& result : request["results"]) {
      if (!take(number++, result)) next = count;
    }
    if (request.contains("error")) {
      error = request["error"].get<std::string>();
      next = count;
    }
    // Batches shrink towards the end, so that all threads finish together.
    const std::size_t share = (count - next + 2 * threads - 1) / (2 * threads);
    const std::size_t given = std::min(request["wanted"].get<std::size_t>(), share);
    messenger.send(message.from, request["reply_tag"], packed(Json::array({next, given})));
    next += given;
    working -= given == 0 ? 1 : 0;
  }
  return error;
}

Json to_message(const Tally& tally) {
  return Json::array({afterstate::to_message(tally.totals), tally.nodes, tally.illegal_moves, tally.died,
                      tally.won, tally.distributions});
}

Tally tally_from(const Json& message) {
  return {totals_from(message[0]),
          message[1],
          message[2],
          message[3],
          message[4],
          message[5].get<decltype(Tally::distributions)>()};
}

}  // namespace

Json to_message(const Totals& totals) {
  return Json::array({totals.pieces, totals.lines, totals.score, totals.attack, totals.quads});
}

Totals totals_from(const Json& message) {
  return {message[0], message[1], message[2], message[3], message[4]};
}

Cluster::Cluster(int threads) : Cluster(Threads{threads_here(threads)}) {}

Cluster::Cluster(Threads threads)
    : Workers(on_cores(threads.here), static_cast<std::size_t>(sum_over_ranks(threads.here))),
      threads_(threads.here) {}

void Cluster::spread(std::size_t count, const Job& job, const Take& take) const {
  Messenger* messenger = other_ranks();
  if (messenger == nullptr) {
    std::mutex taking;
    std::atomic<bool> wanted = true;
    return for_each(count, [&](std::size_t number) {
      if (!wanted) return;
      const Json result = job(number);
      const std::scoped_lock lock(taking);
      if (!take(number, result)) wanted = false;
    });
  }

  std::future<std::optional<std::string>> handing_out;
  if (leads())
    handing_out = std::async(std::launch::async, hand_out, std::ref(*messenger), this->count(), count, take);
  for_each(threads_, [&](std::size_t thread) { work(*messenger, static_cast<int>(thread), job); });
  if (const auto error = leads() ? handing_out.get() : std::nullopt) throw Error(*error);
  // Nobody asks for the next jobs while these are still being handed out.
  announce({});
}

std::vector<Tally> Cluster::gather(std::size_t count, const PlayGame& game,
                                   const std::function<void()>& finished) const {
  if (other_ranks() == nullptr) {
    return Workers::play(count, [&](std::size_t number) {
      Tally tally = game(number);
      finished();
      return tally;
    });
  }
  std::vector<Tally> tallies(leads() ? count : 0);
  spread(
      count, [&](std::size_t number) { return to_message(game(number)); },
      [&](std::size_t number, const Json& result) {
        tallies[number] = tally_from(result);
        finished();
        return true;
      });
  return tallies;
}

std::vector<Tally> Cluster::play(std::size_t count, const PlayGame& game) const {
  std::vector<Tally> tallies = gather(count, game, [] {});
  if (other_ranks() == nullptr) return tallies;
  Json all = Json::array();
  for (const Tally& tally : tallies) all.push_back(to_message(tally));
  const std::string bytes = announce(packed(all));
  if (!leads()) std::ranges::transform(Json::from_cbor(bytes), std::back_inserter(tallies), tally_from);
  return tallies;
}

}  // namespace afterstate
