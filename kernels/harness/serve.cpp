#include "harness/serve.hpp"

#include <fcntl.h>
#include <nvtx3/nvToolsExt.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "harness/heartbeat.hpp"
#include "harness/reference_program.hpp"
#include "harness/timing.hpp"
#include "harness/verify.hpp"

namespace ladder {
namespace {

Json outcome(const char* status, const std::string& reason) {
  return Json().set("status", status).set("reason", reason);
}

struct Request {
  VariantFactory factory;
  const std::string& mode;
  const Case& options;
  const Case parameters, notes;
  std::size_t index;
  std::FILE* results;
};

bool names_a_file(const Case& parameters) {
  for (const std::string& name : parameters.names()) {
    if (name.compare(0, 5, "file.") == 0) return true;
  }
  return false;
}

Json with_facts(Json found, const Request& request, const Workspace& workspace) {
  for (const auto& buffer : workspace.buffers()) {
    const std::string file = "file." + buffer->name;
    if (!buffer->is_output || !request.parameters.has(file)) continue;
    write_to_file(*buffer, request.parameters.text(file));
  }
  Json demands;
  for (const Demand& demand : workspace.variant().problem().demands()) {
    demands.set(demand.ceiling, demand.amount);
  }
  const Work work = workspace.variant().problem_work();
  return found.set("work", work.amount).set("unit", work.unit).set("demands", demands);
}

// The range is named after the case's place in the list. A start/end range covers all threads.
Json profile(Gate& gate, std::size_t index) {
  const std::string name = "ladder-" + std::to_string(index);
  std::uint64_t range = 0;
  CallOptions marked{false};
  marked.before = [&] { range = nvtxRangeStartA(name.c_str()); };
  marked.after = [&] { nvtxRangeEnd(range); };
  gate.call(0, {false});
  gate.call(1, marked);
  return {};
}

Json measure(Gate& gate, const Request& request) {
  const Case& options = request.options;
  if (request.mode == "time") return sample_times(gate, options);
  if (request.mode == "timeline") return take_timeline(gate);
  if (request.mode == "energy") return run_steadily(gate, 0, options.real("seconds"));
  if (request.mode == "sustained") {
    return run_steadily(gate, options.real("warm_up"), options.real("seconds"));
  }
  if (request.mode == "profile") return profile(gate, request.index);
  throw std::runtime_error("no mode \"" + request.mode + "\"");
}

// Gives no members if it has answered by itself.
Json attempt(const Request& request, CaseRecord record, const std::string& doubt) {
  Problem::next_case = &request.parameters;
  const std::unique_ptr<Runnable> variant = request.factory();
  std::string reason = variant->skip();
  if (reason.empty() && request.mode == "describe") {
    return outcome("unverified", "too large to emulate");
  }
  if (reason.empty()) reason = lack_of_memory(*variant, !record.is_verified);
  if (!reason.empty()) return outcome("skipped", reason);
  if (request.mode == "outputs") {
    const InputSet set = request.notes.integer("set");
    send_outputs(*variant, request.parameters, request.options, set, request.results);
    return {};
  }

  const bool verifies = request.mode == "verify", is_sanitized = request.options.has("sanitized");
  const Guards guards = is_sanitized ? Guards::None : verifies ? Guards::Wide : Guards::Narrow;
  Gate gate(*variant, request.parameters, request.options, record, guards);
  if (verifies) {
    const Json found =
        verify(gate, {request.notes.has("timed"), !is_sanitized, CaseRecord::from(request.notes)});
    Json answer = with_facts(found, request, gate.workspace()).set("record", record.text());
    if (doubt.empty()) return answer.set("status", "ok");
    return answer.set("status", "unverified").set("reason", doubt);
  }
  if (record.is_verified) {
    gate.prepare();
  } else {
    verify(gate, {false, request.mode != "profile"});
  }
  Json measured = measure(gate, request);
  gate.check_guards();
  return measured.set("status", "ok");
}

Json answer(const Request& request) {
  CaseRecord record = request.mode == "verify" ? CaseRecord{} : CaseRecord::from(request.notes);
  // What is written to a file must be the result of the case's own inputs.
  record.all_constant = record.all_constant || names_a_file(request.parameters);
  for (std::string doubt;;) {
    try {
      return attempt(request, record, doubt);
    } catch (const Restart& restart) {
      record = {false, restart.all_constant};
      doubt = restart.doubt;
    }
  }
}

int serve_all(VariantFactory factory, const std::string& mode, std::FILE* cases,
              const Case& options) {
  // What a variant prints goes to the log, and cannot be taken for a result.
  std::FILE* results = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  heartbeat_file = results;
  if (options.has("sanitized")) stop_reusing_memory();
  bool failed = false;
  std::string line;
  for (std::size_t index = 0; !failed && read_line(cases, line); ++index) {
    const std::size_t tab = std::min(line.find('\t'), line.size());
    const std::string notes = tab < line.size() ? line.substr(tab + 1) : "";
    Json result;
    try {
      result =
          answer({factory, mode, options, Case(line.substr(0, tab)), Case(notes), index, results});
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
    if (result.text() == "{}") continue;
    std::fprintf(results, "%s\n", result.text().c_str());
    std::fflush(results);
  }
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace

int serve(int argc, const char* const* argv, VariantFactory make) {
  std::FILE* cases = nullptr;
  if (argc >= 3) {
    // A variant that reads its standard input must not take the cases that are still to come.
    const bool is_piped = std::string(argv[2]) == "-";
    cases =
        is_piped ? fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "r") : std::fopen(argv[2], "r");
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  }
  if (cases == nullptr) {
    std::fprintf(stderr,
                 "usage: %s describe|verify|time|timeline|energy|sustained|profile CASES_FILE|- "
                 "[option=value ...]\n",
                 argv[0]);
    return EXIT_FAILURE;
  }
  std::string options;
  for (int i = 3; i < argc; ++i) options += (i > 3 ? " " : "") + std::string(argv[i]);
  return serve_all(make, argv[1], cases, Case(options));
}

}  // namespace ladder
