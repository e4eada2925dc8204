// The command line: every option and its help, and the one place where an error becomes a message.
#include <charconv>
#include <exception>
#include <iostream>
#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/model/play_options.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/ranks.hpp"
#include "trainer/cli/report.hpp"
#include "trainer/learn/recipe.hpp"

namespace afterstate {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_usage = 2;
constexpr int exit_interrupted = 130;

constexpr const char* model_help = "A .json or .onnx file, a run folder, or a shipped model's name";

/// Adds a command whose options fill in the arguments that are returned, and which then calls `run` with
/// them.
template <class Arguments, class Run>
std::pair<CLI::App*, Arguments*> add_command(CLI::App& app, const char* name, const char* help,
                                             const std::string& examples, Run run) {
  CLI::App* command = app.add_subcommand(name, help);
  const auto arguments = std::make_shared<Arguments>();
  command->footer(examples);
  command->callback([arguments, run] { run(*arguments); });
  if constexpr (requires { arguments->json; }) {
    command->add_flag("--json", arguments->json, "Print the result as one JSON object");
  }
  return {command, arguments.get()};
}

template <class Value>
CLI::Option* add_count(CLI::App* command, const char* name, Value& value, Range<std::int64_t> range,
                       const char* help) {
  const auto check = [range](const std::string& text) {
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fine = failure == std::errc() && end == text.data() + text.size() && number >= range.min &&
                      number <= range.max;
    if (!fine)
      throw CLI::ValidationError(
          fmt::format("give a whole number from {} to {}, not \"{}\"", range.min, range.max, text));
    // Without its leading zeros, which would make it octal.
    return std::to_string(number);
  };
  return command->add_option(name, value, help)->type_name("N")->transform(check);
}

template <class Value>
CLI::Option* add_amount(CLI::App* command, const char* name, Value& value, Range<double> range,
                        const char* help) {
  const auto check = [range](const std::string& text) {
    double number = 0;
    const bool fine = CLI::detail::lexical_cast(text, number) && number >= range.min && number <= range.max;
    return fine ? "" : fmt::format("give a number from {} to {}, not \"{}\"", range.min, range.max, text);
  };
  return command->add_option(name, value, help)->type_name("N")->check(check);
}

/// Lets an option take one value, or two with a comma between them.
void one_or_two(CLI::Option* option, const char* shape) {
  option->delimiter(',')->expected(1, 2)->allow_extra_args(false)->option_text(shape);
}

void add_threads(CLI::App* command, int& threads) {
  add_count(command, "--threads", threads, {0, 4096},
            "Cores to use (default: all). The result does not depend on it");
}

void add_encoder(CLI::App* command, std::string& encoder) {
  command->add_option("--encoder", encoder, "The encoder for an ONNX graph that fits several")
      ->type_name("NAME");
}

void add_player(CLI::App* command, PlayerArguments& player) {
  command->add_option("MODEL", player.model, model_help)->required()->type_name("");
  add_count(command, "--max-lines", player.max_lines, {0, max_count},
            "End each game at this many lines; 0 for never");
  add_count(command, "--max-pieces", player.max_pieces, {0, max_count},
            "End each game at this many pieces; 0 for never");
  add_count(command, "--height", player.height, {4, 20},
            "Rows of the classic board; in the modern game, a stack above it loses");
  command->add_option("--scoring", player.scoring, "guideline or plain")->type_name("NAME");
  add_count(command, "--previews", player.previews, {0, preview_count}, "Next pieces to search over, 0 to 5");
  add_count(command, "--width", player.width, {1, max_beam_width}, "Lines of play that the search keeps");
  add_encoder(command, player.encoder);
}

void add_train(CLI::App& app, int& status) {
  std::string footer =
      "Example: afterstate train marathon --out runs/first --set learning_rate=0.001\n\nRecipes:";
  for (const BuiltInRecipe& recipe : built_in_recipes()) footer += fmt::format(" {}", recipe.name);
  const auto [command, arguments] = add_command<TrainArguments>(
      app, "train", "Train a model from a recipe. Ctrl-C saves and stops", footer,
      [&status](const TrainArguments& given) { status = train(given) ? 0 : exit_interrupted; });
  command->add_option("RECIPE", arguments->recipe, "A recipe's name, or a JSON file")
      ->required()
      ->type_name("");
  command
      ->add_option("--out", arguments->out,
                   "The folder for the models, log and checkpoint (default: runs/RECIPE)")
      ->type_name("DIR");
  command->add_option("--seed", arguments->seed, "The seed of the run (default: the recipe's)")
      ->type_name("N");
  command->add_option("--steps", arguments->steps, "The length of the run (default: the recipe's)")
      ->type_name("N");
  command->add_option("--set", arguments->settings, "Change a setting of the recipe; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command->add_option("--from", arguments->from, "Start from this model's weights")->type_name("MODEL");
  command->add_flag("--resume", arguments->resume, "Go on from the checkpoint in DIR");
  add_threads(command, arguments->threads);
}

void add_eval(CLI::App& app) {
  const auto [command, arguments] = add_command<EvalArguments>(
      app, "eval", "Play games with a model and report the results, with 95% intervals",
      "Settings that are left out are the model's own.\n\nExample: afterstate eval versus --games 20 "
      "--max-pieces 1000",
      eval);
  add_count(command, "--games", arguments->games, {1, 10'000'000},
            "How many games (default: 10 of the modern game, more of shorter ones)");
  add_count(command, "--seed", arguments->seed, {0, max_count},
            "The first game's seed (default: 1). Training never uses these");
  add_player(command, arguments->player);
  add_threads(command, arguments->threads);
}

void add_match(CLI::App& app) {
  const auto [command, arguments] = add_command<MatchArguments>(
      app, "match", "Play versus games between two models or protocol bots, and report them from A's side",
      "Example: afterstate match versus 'tbp:./other-bot --flag' --games 200 --sprt 0,50", match);
  command->add_option("A", arguments->players[0], "A model, or tbp:COMMAND for a Tetris Bot Protocol bot")
      ->required()
      ->type_name("");
  command->add_option("B", arguments->players[1], "The other player")->required()->type_name("");
  add_count(command, "--games", arguments->games, {1, 1'000'000},
            "How many games (default: 100). Each seed is played both ways round");
  add_count(command, "--seed", arguments->seed, {0, max_count}, "The first pair's seed (default: 1)");
  add_count(command, "--max-pieces", arguments->max_pieces, {1, max_count},
            "Leave a game unfinished after this many each (default: 2000)");
  one_or_two(add_count(command, "--width", arguments->widths, {1, max_beam_width},
                       "Models' search width (default: their own)"),
             "N[,N]");
  one_or_two(
      add_amount(command, "--ms", arguments->milliseconds, {0, 60'000},
                 "Time a piece: a model's budget in place of a width, or how long a bot is left to think"),
      "N[,N]");
  add_amount(command, "--timeout", arguments->timeout, {0.001, 3600},
             "Seconds after which a silent bot forfeits (default: 10)");
  one_or_two(add_amount(command, "--sprt", arguments->sprt, {-2000, 2000},
                        "Stop once the games show which of two Elo differences is nearer the truth"),
             "LOW,HIGH");
  add_threads(command, arguments->threads);
}

void add_tbp(CLI::App& app) {
  const auto [command, arguments] =
      add_command<TbpArguments>(app, "tbp", "Play as a Tetris Bot Protocol bot, on standard input and output",
                                "Example: afterstate tbp versus --ms 50", tbp);
  command->add_option("MODEL", arguments->player.model, model_help)->required()->type_name("");
  auto* width = add_count(command, "--width", arguments->player.width, {1, max_beam_width},
                          "Lines of play that the search keeps (default: the model's own)");
  add_amount(command, "--ms", arguments->milliseconds, {0, 60'000}, "CPU time a piece, in place of a width")
      ->excludes(width);
  add_encoder(command, arguments->player.encoder);
}

void add_convert(CLI::App& app) {
  const auto [command, arguments] =
      add_command<ConvertArguments>(app, "convert", "Convert a model from JSON to ONNX, or back",
                                    "Example: afterstate convert versus versus.onnx", convert);
  command->add_option("IN", arguments->in, model_help)->required()->type_name("");
  command->add_option("OUT", arguments->out, "The file to write, ending in .json or .onnx")
      ->required()
      ->type_name("");
}

void add_inspect(CLI::App& app) {
  const auto [command, arguments] = add_command<InspectArguments>(
      app, "inspect", "Show what a model file holds, or its Q-values in a position",
      "Example: afterstate inspect versus --q --seed 7 --moves 20", inspect);
  command->add_flag("--q", arguments->q, "List the actions of a position and their values, best first");
  add_count(command, "--seed", arguments->seed, {0, max_count},
            "The game that the position is from (default: 1)");
  add_count(command, "--moves", arguments->moves, {0, 1'000'000},
            "The moves that the model plays first (default: 0)");
  add_player(command, arguments->player);
}

void add_verify(CLI::App& app) {
  const auto [command, arguments] = add_command<VerifyArguments>(
      app, "verify", "Play a replay's keys, and check that they lead to the result that it claims",
      "Example: afterstate verify game.replay.json", verify);
  command->add_option("REPLAY", arguments->replay, "A replay file")->required()->type_name("");
}

void add_perft(CLI::App& app) {
  const auto [command, arguments] = add_command<PerftArguments>(
      app, "perft", "Count the sequences of placements of a queue, to check the rules",
      "Example: afterstate perft IOLJS", perft);
  command->add_option("QUEUE", arguments->queue, "Pieces, as letters from IOTLJSZ")
      ->required()
      ->type_name("");
  command->add_option("--board", arguments->board, "Rows of ten . or #, top row first (default: empty)")
      ->type_name("FILE");
  add_threads(command, arguments->threads);
}

void add_watch(CLI::App& app) {
  const auto [command, arguments] =
      add_command<WatchArguments>(app, "watch", "Serve the page on this machine, with a model playing in it",
                                  "Example: afterstate watch runs/first", watch);
  command->add_option("PATH", arguments->path, model_help)->required()->type_name("");
  add_count(command, "--port", arguments->port, {0, 65535}, "The port (default: any free one)");
  add_encoder(command, arguments->encoder);
}

void add_bench(CLI::App& app) {
  const auto [command, arguments] = add_command<BenchArguments>(
      app, "bench", "Time move generation, inference and play on one core, and print the rules' signature",
      "Example: afterstate bench --model marathon", bench);
  command->add_option("--model", arguments->model, "The model that plays (default: versus)")
      ->type_name("MODEL");
  add_amount(command, "--seconds", arguments->seconds, {0, 3600}, "CPU time for each job (default: 1)");
}

int run(int argc, char** argv) {
  CLI::App app("Train, test and watch agents for falling-block games.", "afterstate");
  app.set_version_flag("--version", AFTERSTATE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("afterstate COMMAND --help says more about each.");
  int status = 0;
  add_train(app, status);
  add_eval(app);
  add_match(app);
  add_tbp(app);
  add_watch(app);
  add_convert(app);
  add_inspect(app);
  add_verify(app);
  add_perft(app);
  add_bench(app);

  try {
    if (argc > 1 && argv[1][0] != '-') {
      std::vector<std::string_view> names;
      for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
      choose("command", argv[1], names);
    }
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    fmt::println(stderr, "afterstate: {}; see afterstate {}--help", printable(error.what()), command);
    return exit_usage;
  }
  if (app.get_subcommands().empty()) fmt::print("{}", app.help());
  return status;
}

}  // namespace
}  // namespace afterstate

int main(int argc, char** argv) {
  try {
    const int status = afterstate::run(argc, argv);
    afterstate::leave_ranks();
    return status;
  } catch (const std::exception& error) {
    // The leader has most likely met the same error, and ends all ranks once it has said so.
    if (!afterstate::leads()) std::this_thread::sleep_for(std::chrono::seconds(3));
    std::cerr << "afterstate: " << afterstate::printable(error.what()) << '\n';
    afterstate::abort_ranks(afterstate::exit_failed);
    return afterstate::exit_failed;
  }
}
