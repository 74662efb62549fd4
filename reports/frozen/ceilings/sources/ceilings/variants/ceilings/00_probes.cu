// Probes: a micro-benchmark for each ceiling.
//
// They share one program, so that measuring them all costs one build and few process starts.
#include "ceilings/device_memory.cuh"
#include "ceilings/host_memory.cuh"
#include "ceilings/pcie.cuh"
#include "ceilings/pipes.cuh"
#include "ceilings/reading.cuh"
#ifndef LADDER_EMULATION
#include "ceilings/tensor_cores.cuh"
#endif

std::unique_ptr<ladder::Runnable> ladder::make_variant() {
  using namespace ceilings;
  const std::string& name = Problem::next_case->text("ceiling");
  if (name == "copy") return std::make_unique<Copy>();
  if (name == "store") return std::make_unique<Store>();
  if (name == "read") return std::make_unique<Read<false>>();
  if (name == "l2") return std::make_unique<Read<true>>();
  if (name == "lookups") return std::make_unique<PipeProbe<Lookups>>();
  if (name == "alu") return std::make_unique<PipeProbe<Logic>>();
  if (name == "issue") return std::make_unique<PipeProbe<Issue>>();
  if (name == "fp32") return std::make_unique<PipeProbe<Fma<float>>>();
  if (name == "fp64") return std::make_unique<PipeProbe<Fma<double>>>();
  if (name == "alu-chain") return std::make_unique<PipeProbe<LogicChain, true>>();
  if (name == "lookup-chain") return std::make_unique<PipeProbe<LookupChain, true>>();
  if (name == "pcie-up") return std::make_unique<Upload>();
  if (name == "pcie-down") return std::make_unique<Download>();
  if (name == "pcie-both") return std::make_unique<BothWays>();
  if (name == "host-copy") return std::make_unique<HostXor<1>>();
  if (name == "host-xor") return std::make_unique<HostXor<2>>();
  if (name == "pin") return std::make_unique<Pin>();
#ifdef LADDER_EMULATION
  if (name.rfind("tensor-", 0) == 0) throw InvalidCase("the emulation has no tensor cores");
#else
  if (name == "tensor-fp64") return std::make_unique<TensorProbe<Precision::Fp64>>();
  if (name == "tensor-tf32") return std::make_unique<TensorProbe<Precision::Tf32>>();
  if (name == "tensor-fp16") return std::make_unique<TensorProbe<Precision::Fp16>>();
  if (name == "tensor-bf16") return std::make_unique<TensorProbe<Precision::Bf16>>();
  if (name == "tensor-fp8") return std::make_unique<TensorProbe<Precision::Fp8>>();
  if (name == "tensor-int8") return std::make_unique<TensorProbe<Precision::Int8>>();
#endif
  throw InvalidCase("no probe for the ceiling \"" + name + "\"");
}
