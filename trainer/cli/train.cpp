#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include <fmt/format.h>

#include "trainer/cli/cluster.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/model_file.hpp"
#include "trainer/cli/progress.hpp"
#include "trainer/cli/ranks.hpp"
#include "trainer/cli/report.hpp"
#include "trainer/cli/run_folder.hpp"
#include "trainer/learn/recipe.hpp"

namespace afterstate {
namespace {

constexpr std::size_t max_recipe_bytes = 1 << 20;
/// The most work that a crash can cost, unless saving is slow.
constexpr double checkpoint_seconds = 30;

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};
/// What the leader announces before each step.
constexpr const char* next_step = "step";

std::atomic<bool> interrupted = false;

/// A second signal stops the program at once, and the run keeps its last checkpoint.
extern "C" void on_interrupt(int signal) {
  interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

Json read_recipe(const std::string& name) {
  const Path path = name;
  if (!path.has_extension() && !path.has_parent_path() && !std::filesystem::is_regular_file(path)) {
    return built_in_recipe(name);
  }
  const std::string text = read_file(path, max_recipe_bytes);
  return naming(path, [&] { return parse_json(text); });
}

Json with_changes(Json recipe, const TrainArguments& arguments) {
  if (arguments.seed) override_setting(recipe, "seed=" + *arguments.seed);
  if (arguments.steps) override_setting(recipe, "steps=" + *arguments.steps);
  for (const std::string& setting : arguments.settings) override_setting(recipe, setting);
  return recipe;
}

Training new_training(const TrainArguments& arguments) {
  return Training(with_changes(read_recipe(arguments.recipe), arguments),
                  arguments.from.empty() ? std::nullopt : std::optional(open_model(arguments.from).model));
}

/// A run goes on with the recipe that it started with. Options may be left out, but not changed.
Training resumed_training(const RunFolder& folder, const TrainArguments& arguments) {
  const Json asked = with_changes(read_recipe(arguments.recipe), arguments);
  Training training = folder.resume();
  const Json& recipe = training.recipe();
  if (with_changes(recipe, arguments) != recipe ||
      recipe.value("name", Json()) != asked.value("name", Json())) {
    throw Error(
        fmt::format("the run in {0} has another recipe or other settings; resume it as it was started, or "
                    "start a new run with --from {0}",
                    arguments.out));
  }
  if (asked != recipe) fmt::println(stderr, "Going on with the settings that the run started with.");
  return training;
}

Training spreadable(Training training) {
  if (other_ranks() != nullptr && !training.spreads())
    throw Error("only evolution trains on several ranks; run this recipe without mpirun");
  return training;
}

/// The ranks that follow keep their own copies of the run, which stay the same as the leader's because they
/// take the same steps with the same tallies.
void follow(const Cluster& cluster) {
  for (const int signal : stop_signals) static_cast<void>(std::signal(signal, SIG_IGN));
  const std::string checkpoint = announce({});
  Training training =
      Training::resume({reinterpret_cast<const std::uint8_t*>(checkpoint.data()), checkpoint.size()});
  while (announce({}) == next_step) {
    training.advance(cluster);
    sum_over_ranks(cpu_seconds());
  }
}

std::string describe_point(const Training& training) {
  const Json& point = training.curve().back();
  return fmt::format("{:>13} {}  {} {}  deaths {}{}", figure(point["steps"]), training.step_name(),
                     training.metric(), figure(point["value"]), figure(point["deaths"]),
                     point["best"] == true ? "  best" : "");
}

void run(Training& training, const RunFolder& folder, const Cluster& cluster) {
  if (other_ranks() != nullptr) {
    const std::vector<std::uint8_t> checkpoint = training.checkpoint();
    announce({checkpoint.begin(), checkpoint.end()});
  }
  Progress progress(training.total_steps(), training.step_name(), training.steps());
  Stopwatch since_saved;
  double saving_seconds = 0;
  bool news = false;
  for (double counted = 0; !training.done() && !interrupted;) {
    const std::int64_t before = training.steps();
    announce(next_step);
    try {
      if (training.advance(cluster)) {
        news = true;
        progress.note(describe_point(training));
      }
    } catch (const Error&) {
      // The learner may have diverged, but the best model has not.
      if (news) folder.save_best(training);
      throw;
    }
    const double used = sum_over_ranks(cpu_seconds());
    training.add_cpu_seconds(used - std::exchange(counted, used));
    progress.add(training.steps() - before);

    // Saving never takes more than a fiftieth of the time.
    if (since_saved.seconds() < std::max(news ? 1 : checkpoint_seconds, 50 * saving_seconds)) continue;
    const Stopwatch saving;
    folder.save(training);
    saving_seconds = saving.seconds();
    since_saved = {};
    news = false;
  }
  folder.save(training);
  announce({});
}

}  // namespace

bool train(TrainArguments arguments) {
  const Cluster cluster(arguments.threads);
  if (!leads()) {
    follow(cluster);
    return true;
  }
  if (arguments.out.empty()) arguments.out = (Path("runs") / Path(arguments.recipe).stem()).string();
  const bool resuming = arguments.resume && RunFolder::has_checkpoint(arguments.out);
  // Before the folder is made, so that a mistake leaves nothing behind.
  std::optional<Training> fresh =
      resuming ? std::nullopt : std::optional(spreadable(new_training(arguments)));
  const RunFolder folder(arguments.out);
  if (fresh && folder.has_run_files()) {
    throw Error(fmt::format("{} already holds {}", arguments.out,
                            RunFolder::has_checkpoint(arguments.out)
                                ? "a run; add --resume to go on with it, or choose another --out"
                                : "a model but no checkpoint; choose another --out"));
  }
  Training training = fresh ? *std::move(fresh) : spreadable(resumed_training(folder, arguments));

  for (const int signal : stop_signals) static_cast<void>(std::signal(signal, on_interrupt));
  // From the very start, so that the folder can be watched, and a disk that cannot take it is found out now.
  if (!resuming) folder.save(training);
  run(training, folder, cluster);
  if (!training.done()) {
    fmt::println(stderr, "Stopped and saved. Add --resume to the same command to go on.");
    return false;
  }

  const Json record = *training.best().training;
  print_report({{"model", (Path(arguments.out) / "model.json").string()},
                {"steps", training.steps()},
                {"best_at_step", record["steps"]},
                {"cpu_seconds", record["cpu_seconds"]},
                {"held_out", record["held_out"]}},
               arguments.json);
  return true;
}

}  // namespace afterstate
