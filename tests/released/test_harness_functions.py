"""C++ that drives the harness through the functions of the first release."""

from workplace import Workplace

DRIVER = """// Drives two variants from its skip(), and gives what it found as the reason.
#include "harness/device_work.hpp"
#include "harness/timing.hpp"
#include "harness/verify.hpp"
#include "toy/problem.hpp"

template <int kError>
struct Loop : ladder::CpuVariant<toy::Problem> {
  void run(cudaStream_t) override {
    for (std::size_t i = 0; i < size; ++i) sums.data()[i] = terms.data()[i] + amount + kError;
  }
};

struct Driver : Loop<0> {
  std::string skip() const override {
    using namespace ladder;
    Problem::next_case = &parameters;
    Loop<0> right;
    Loop<1> wrong;
    const Layout layout{4096, true};
    const Workspace good(right, parameters, layout), bad(wrong, parameters, layout);
    close_gate(good.stream());
    open_gate();
    good.poison_outputs(kGuardByte);
    good.run_and_wait();
    const Case options("budget=0.001 precision=0.1 min_samples=3 max_samples=3 cache=warm");
    return lack_of_memory(right, layout) + verify(good) + '|' + verify(bad) + '|' +
           sample_times(good, options).text() + '|' + run_steadily(good, 0.001).text() + '|' +
           take_timeline(good).text();
  }
};

LADDER_VARIANT(Driver)
"""


def test_they_verify_and_time(tmp_path, emulate):
    Workplace(tmp_path).with_toy().write("variants/toy/cpu_driver.cpp", DRIVER)
    (answer,) = emulate("toy", "cpu_driver", [{"size": 33}], root=tmp_path)
    right, wrong, timed, steady, timeline = answer["reason"].split("|")
    assert right == ""
    assert wrong.startswith("sums[0] is ")
    assert "samples_ms" in timed and "runs" in steady and "spans" in timeline
