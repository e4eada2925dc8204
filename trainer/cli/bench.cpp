#include "core/agent/bench.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/model/inference.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/cores.hpp"
#include "trainer/cli/model_file.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void bench(const BenchArguments& arguments) {
  const Model model = open_model(arguments.model).model;
  Json report{{"model", model.name}, {"vector_instructions", vector_instructions()}};
  for (const BenchJob& job : bench_jobs(model)) {
    job.run();  // Warms the caches.
    const double started = cpu_seconds();
    std::int64_t count = job.run();
    while (cpu_seconds() - started < arguments.seconds) count += job.run();
    report[fmt::format("{}_{}_per_second", job.name, job.unit)] =
        std::llround(static_cast<double>(count) / (cpu_seconds() - started));
  }
  report["signature"] = fmt::format("{:016x}", rules_signature());
  print_report(report, arguments.json);
}

}  // namespace afterstate
