#include "python/python_problem.hpp"

#include <set>

namespace ladder {
namespace {

// Work and Demand hold plain pointers, which may outlive the problem.
const char* interned(const char* text) {
  static std::set<std::string> texts;
  return texts.insert(text).first->c_str();
}

}  // namespace

void PythonProblem::declare(const char* name, BufferRole role, ElementType type,
                            const BufferShape& shape, Tolerance tolerance) {
  declare_buffer(name, role, type, shape, Memory::Device, tolerance);
}

void PythonProblem::state_work(double amount, const char* unit) {
  work_ = {amount, interned(unit)};
}

void PythonProblem::state_demand(const char* ceiling, double amount) {
  demands_.push_back({interned(ceiling), amount});
}

const Buffer& PythonProblem::find(const std::string& name, ElementType type) {
  // A case that is too large to emulate is not declared, yet the step may still want to skip it.
  if (work_.unit == nullptr) return declare_buffer(name, BufferRole::Input, type, 0);
  for (const auto& buffer : buffers()) {
    if (buffer->name != name) continue;
    if (type_name(buffer->type()) == type_name(type)) return *buffer;
    throw InvalidCase("this step is built for the default case, in which " + name + " is " +
                      type_name(type) + ", not " + type_name(buffer->type()));
  }
  throw InvalidCase("this step is built for the default case, which has the buffer " + name);
}

}  // namespace ladder
