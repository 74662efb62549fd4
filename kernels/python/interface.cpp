#include "python/interface.hpp"

#include <exception>

#include "harness/json.hpp"
#include "harness/region.hpp"
#include "harness/serve.hpp"
#include "python/python_problem.hpp"

namespace ladder::python {
namespace {

Hook hook;
bool on_cpu;
Problem* current;
std::exception_ptr error;
std::string skip_reason;

// An exception must not unwind through the interpreter's frames.
template <class Action>
auto guarded(Action action) -> decltype(action()) {
  try {
    return action();
  } catch (...) {
    if (!error) error = std::current_exception();
    return decltype(action())();
  }
}

const Buffer& buffer_at(int index) { return *current->buffers().at(index); }

PythonProblem& declaring() { return static_cast<PythonProblem&>(*current); }

Region like(const Buffer& buffer, void* data) {
  return {static_cast<std::uint8_t*>(data), buffer.bytes, buffer.memory};
}

}  // namespace

std::string call(Event event, const Problem& problem, std::uint64_t argument) {
  current = const_cast<Problem*>(&problem);
  hook(static_cast<int>(event), argument);
  if (error) std::rethrow_exception(std::exchange(error, nullptr));
  return std::exchange(skip_reason, "");
}

bool is_cpu_baseline() { return on_cpu; }

}  // namespace ladder::python

using namespace ladder;
using namespace ladder::python;

int ladder_serve(int argc, const char* const* argv, Hook given, bool cpu_baseline) {
  hook = given;
  on_cpu = cpu_baseline;
  return serve(argc, argv, make_variant);
}

bool ladder_is_emulated() { return kEmulated; }

const char* ladder_case() { return Problem::next_case->line().c_str(); }

const char* ladder_buffers() {
  static std::string text;
  std::vector<Json> buffers;
  for (const auto& buffer : current->buffers()) {
    // As text, since a JSON number holds only 53 bits.
    const std::string address = std::to_string(reinterpret_cast<std::uintptr_t>(buffer->data));
    buffers.push_back(
        Json()
            .set("name", buffer->name)
            .set("role", static_cast<double>(buffer->role))
            .set("type", type_name(buffer->type()))
            .set("element_bytes", static_cast<double>(buffer->element_bytes))
            .set("shape", std::vector<double>(buffer->shape.begin(), buffer->shape.end()))
            .set("on_device", buffer->memory == Memory::Device)
            .set("address", address));
  }
  Json keys;
  for (const auto& [name, bytes] : current->handed_out_bytes()) {
    keys.set(name, std::vector<double>(bytes.begin(), bytes.end()));
  }
  text = Json().set("buffers", buffers).set("keys", keys).text();
  return text.c_str();
}

void* ladder_host(int buffer) { return buffer_at(buffer).host; }

void* ladder_writable(int buffer) {
  return guarded([&] { return writable_side(buffer_at(buffer)); });
}

void ladder_declare(const char* name, int role, const char* type, const std::size_t* extents,
                    int dimensions, double absolute, double relative) {
  guarded([&] {
    declaring().declare(name, static_cast<BufferRole>(role), element_type(type),
                        std::vector<std::size_t>(extents, extents + dimensions),
                        absolute < 0 ? default_tolerance() : Tolerance{absolute, relative});
  });
}

void ladder_state_work(double amount, const char* unit) { declaring().state_work(amount, unit); }

void ladder_state_demand(const char* ceiling, double amount) {
  declaring().state_demand(ceiling, amount);
}

void ladder_copy_to_output(int buffer, void* from, cudaStream_t stream) {
  guarded([&] { copy_bytes(data_of(buffer_at(buffer)), like(buffer_at(buffer), from), stream); });
}

void ladder_poison(int buffer, void* array, cudaStream_t stream) {
  guarded([&] { set_bytes(like(buffer_at(buffer), array), 0xff, stream); });
}

void ladder_skip(const char* reason) { skip_reason = reason; }

void ladder_end_case(const char* status, const char* reason) {
  guarded([&, kind = std::string(status)] {
    if (kind == "invalid") throw InvalidCase(reason);
    if (kind == "unverified") throw Unverifiable(reason);
    if (kind == "wrong") throw WrongResult(reason);
    throw std::runtime_error(reason);
  });
}
