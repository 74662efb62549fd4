// Probes: a micro-benchmark for each ceiling.
//
// They share one program, so that measuring them all costs one build and few process starts.
#include "ceilings/device_memory.cuh"
#include "ceilings/host_memory.cuh"
#include "ceilings/pcie.cuh"
#include "ceilings/pipes.cuh"

std::unique_ptr<ladder::Runnable> ladder::make_variant() {
  using namespace ceilings;
  const std::string& name = Problem::next_case->text("ceiling");
  if (name == "copy") return std::make_unique<Copy>();
  if (name == "store") return std::make_unique<Store>();
  if (name == "lookups") return std::make_unique<PipeProbe<Lookups>>();
  if (name == "alu") return std::make_unique<PipeProbe<Logic>>();
  if (name == "issue") return std::make_unique<PipeProbe<Issue>>();
  if (name == "fp32") return std::make_unique<PipeProbe<Fma>>();
  if (name == "alu-chain") return std::make_unique<PipeProbe<LogicChain, true>>();
  if (name == "lookup-chain") return std::make_unique<PipeProbe<LookupChain, true>>();
  if (name == "pcie-up") return std::make_unique<Upload>();
  if (name == "pcie-down") return std::make_unique<Download>();
  if (name == "pcie-both") return std::make_unique<BothWays>();
  if (name == "host-copy") return std::make_unique<HostXor<1>>();
  if (name == "host-xor") return std::make_unique<HostXor<2>>();
  if (name == "pin") return std::make_unique<Pin>();
  throw InvalidCase("no probe for the ceiling \"" + name + "\"");
}
