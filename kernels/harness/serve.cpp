// The program of every variant: cases in, one line of JSON out for each.
//
//   program describe|verify|time|timeline|energy|profile CASES_FILE|- [option=value ...]
//
// After an error it exits, since CUDA's state may be lost; the pipeline starts it again.
#include <nvtx3/nvToolsExt.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "harness/serve.hpp"
#include "harness/timing.hpp"
#include "harness/verify.hpp"

namespace ladder {
namespace {

VariantFactory factory;
constexpr std::size_t kGuardBytes = 4096;

Json outcome(const char* status, const std::string& reason) {
  return Json().set("status", status).set("reason", reason);
}

Json verified(const Workspace& workspace, const Case& parameters) {
  if (const std::string wrong = verify(workspace); !wrong.empty()) return outcome("wrong", wrong);
  const Problem& problem = workspace.variant().problem();
  for (const auto& buffer : problem.buffers()) {
    const std::string file = "file." + buffer->name;
    if (buffer->is_output && parameters.has(file)) write_to_file(*buffer, parameters.text(file));
  }
  Json demands;
  for (const Demand& demand : problem.demands()) demands.set(demand.ceiling, demand.amount);
  return Json()
      .set("work", problem.work().amount)
      .set("unit", problem.work().unit)
      .set("demands", demands)
      .set("status", "ok");
}

// The range is named after the case's place in the list. A start/end range covers all threads.
Json profiled(const Workspace& workspace, std::size_t index) {
  workspace.run_and_wait();
  const auto range = nvtxRangeStartA(("ladder-" + std::to_string(index)).c_str());
  workspace.run_and_wait();
  nvtxRangeEnd(range);
  return {};
}

Json handle(const std::string& mode, const Case& parameters, const Case& options,
            std::size_t index) {
  Problem::next_case = &parameters;
  const std::unique_ptr<Runnable> variant = factory();
  const Layout layout{options.has("sanitized") ? 0 : kGuardBytes, mode == "verify"};
  std::string reason = variant->skip();
  if (reason.empty() && mode == "describe") return outcome("unverified", "too large to emulate");
  if (reason.empty()) reason = lack_of_memory(*variant, layout);
  if (!reason.empty()) return outcome("skipped", reason);

  const Workspace workspace(*variant, parameters, layout);
  if (mode == "verify") return verified(workspace, parameters);
  variant->prepare();
  if (mode == "time") return sample_times(workspace, options).set("status", "ok");
  if (mode == "timeline") return take_timeline(workspace).set("status", "ok");
  if (mode == "energy") return run_steadily(workspace, options.real("seconds")).set("status", "ok");
  if (mode == "profile") return profiled(workspace, index).set("status", "ok");
  throw std::runtime_error("no mode \"" + mode + "\"");
}

std::vector<std::string> read_lines(std::FILE* file) {
  std::vector<std::string> lines(1);
  for (int c; (c = std::fgetc(file)) != EOF;) {
    if (c == '\n') {
      lines.emplace_back();
    } else {
      lines.back() += static_cast<char>(c);
    }
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

int serve_all(const std::string& mode, const std::vector<std::string>& cases, const Case& options) {
  // What a variant prints goes to the log, and cannot be taken for a result.
  std::FILE* results = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (options.has("sanitized")) stop_reusing_memory();
  bool failed = false;
  for (std::size_t i = 0; i < cases.size() && !failed; ++i) {
    Json result;
    try {
      result = handle(mode, Case(cases[i]), options, i);
    } catch (const InvalidCase& error) {
      result = outcome("invalid", error.what());
    } catch (const Unverifiable& error) {
      result = outcome("unverified", error.what());
    } catch (const WrongResult& error) {
      result = outcome("wrong", error.what());
    } catch (const std::exception& error) {
      result = outcome("failed", error.what());
      failed = true;
    }
    std::fprintf(results, "%s\n", result.text().c_str());
    std::fflush(results);
  }
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace
}  // namespace ladder

int ladder::serve(int argc, const char* const* argv, VariantFactory make) {
  factory = make;
  std::FILE* cases = nullptr;
  if (argc >= 3) cases = std::string(argv[2]) == "-" ? stdin : std::fopen(argv[2], "r");
  if (cases == nullptr) {
    std::fprintf(
        stderr,
        "usage: %s describe|verify|time|timeline|energy|profile CASES_FILE|- [option=value ...]\n",
        argv[0]);
    return EXIT_FAILURE;
  }
  std::string options;
  for (int i = 3; i < argc; ++i) options += (i > 3 ? " " : "") + std::string(argv[i]);
  return serve_all(argv[1], ladder::read_lines(cases), ladder::Case(options));
}
