// A problem that is written in Python. The header that is generated for a study derives from it.
#pragma once

#include "python/interface.hpp"

namespace ladder {

class PythonProblem : public Problem {
 public:
  PythonProblem() { python::call(python::Event::Declare, *this); }

  void generate(std::uint64_t seed) override { python::call(python::Event::Generate, *this, seed); }
  void reference() override { python::call(python::Event::Reference, *this); }
  Work work() const override { return work_; }
  std::vector<Demand> demands() const override { return demands_; }
  bool is_in_python() const override { return true; }

  // For the C interface.
  void declare(const char* name, BufferRole role, ElementType type, const BufferShape& shape,
               Tolerance tolerance);
  void state_work(double amount, const char* unit);
  void state_demand(const char* ceiling, double amount);

 protected:
  // Skips the case if it lacks this buffer, or has it with another type.
  template <class T>
  Array<T> declared(const char* name) {
    return Array<T>(find(name, element_type<std::remove_const_t<T>>()));
  }

 private:
  const Buffer& find(const std::string& name, ElementType type);

  Work work_{0, nullptr};
  std::vector<Demand> demands_;
};

}  // namespace ladder
