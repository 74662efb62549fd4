// The kernels of gcm as a library, on random batches against OpenSSL: each launcher with four
// tables and with two, in place and not, with forged and overlong messages. nvcc -x cu builds it
// for a GPU.
#include <cstdio>
#include <functional>
#include <random>
#include <stdexcept>
#include <vector>

#include "gcm/batched.hpp"
#include "gcm/features.cuh"
#include "gcm/gcm.hpp"
#include "gcm/hybrid.hpp"
#include "gcm/openssl.hpp"
#include "gcm/set_up.hpp"
#include "gcm/tensor_hash.hpp"

using namespace gcm;
using Bytes = std::vector<Byte>;
using Method = std::function<void(const Batch&, void* scratch)>;

std::mt19937_64 random_bits(38);

Bytes random_bytes(std::size_t count) {
  Bytes bytes(count);
  for (Byte& each : bytes) each = random_bits();
  return bytes;
}

class Copies {
 public:
  ~Copies() {
    for (void* each : all_) cudaFree(each);
  }

  template <class T>
  T* of(const std::vector<T>& content) {
    void*& copy = all_.emplace_back();
    LADDER_CHECK(cudaMalloc(&copy, content.size() * sizeof(T) + 1));
    if (!content.empty()) {
      LADDER_CHECK(
          cudaMemcpy(copy, content.data(), content.size() * sizeof(T), cudaMemcpyHostToDevice));
    }
    return static_cast<T*>(copy);
  }

 private:
  std::vector<void*> all_;
};

template <class T>
bool holds(const T* on_gpu, const std::vector<T>& expected) {
  std::vector<T> found(expected.size());
  LADDER_CHECK(cudaMemcpy(found.data(), on_gpu, found.size() * sizeof(T), cudaMemcpyDeviceToHost));
  return found == expected;
}

bool agrees(const Method& method, int trial, std::size_t messages, std::size_t size) {
  const std::size_t iv_sizes[] = {12, 1, 16, 12, 129}, aad_sizes[] = {0, 13, 512, 513, 32, 3001, 0};
  const std::size_t key_bytes = 16 + trial % 3 * 8, stride = (size + 31) / 16 * 16;
  const std::size_t iv_bytes = iv_sizes[trial % 5], aad_bytes = aad_sizes[trial % 7];
  const bool opens = trial % 2, in_place = trial / 2 % 2;
  const Bytes keys = random_bytes(messages * key_bytes), ivs = random_bytes(messages * iv_bytes);
  const Bytes aads = random_bytes(messages * aad_bytes);
  std::vector<std::uint64_t> lengths(messages, size);
  for (std::size_t i = 1; i < messages; ++i) lengths[i] = random_bits() % (size + 1);
  Bytes in = random_bytes(messages * stride), expected = random_bytes(in.size());
  std::vector<Word> accepted(messages, 7);

  Batch batch{Direction::Seal,
              messages,
              size,
              lengths.data(),
              {keys.data(), key_bytes},
              {ivs.data(), iv_bytes},
              {aads.data(), aad_bytes},
              in.data(),
              in.data(),
              stride,
              stride,
              accepted.data()};
  if (opens) {
    by_openssl(batch, 0, messages);
    batch.direction = Direction::Open;
    for (std::size_t i = 1; i < messages; i += 3) {
      in[i * stride + random_bits() % (lengths[i] + kTagBytes)] ^= 1 << i % 8;
    }
  }
  if (in_place) expected = in;
  const bool has_overlong = messages > 2;
  if (has_overlong) lengths.back() = size + 1, accepted.back() = 0;

  Copies copies;
  Batch on_gpu = batch;
  on_gpu.lengths = copies.of(lengths), on_gpu.keys.data = copies.of(keys);
  on_gpu.ivs.data = copies.of(ivs), on_gpu.aads.data = copies.of(aads);
  on_gpu.out = copies.of(expected), on_gpu.in = in_place ? on_gpu.out : copies.of(in);
  on_gpu.accepted = copies.of(std::vector<Word>(messages, 7));
  method(on_gpu, copies.of(random_bytes(scratch_bytes(messages))));

  batch.out = expected.data();
  by_openssl(batch, 0, messages - has_overlong);
  return holds(on_gpu.out, expected) && holds(on_gpu.accepted, accepted);
}

// With a cipher that does not hash, tensor cores do.
Method framed(std::function<void(const Batch&, Secrets)> crypt, bool hashes) {
  return [=](const Batch& batch, void* scratch) {
    const Secrets secrets(scratch, batch.messages);
    launch_set_up(batch, secrets, nullptr);
    if (!hashes && !batch.seals()) launch_tensor_hash(batch, secrets, nullptr);
    crypt(batch, secrets);
    if (!hashes && batch.seals()) launch_tensor_hash(batch, secrets, nullptr);
    launch_conclude(batch, secrets, nullptr);
  };
}

int trials = 0, failures = 0;

void try_out(const char* name, const Method& method, std::size_t messages, std::size_t size) {
  if (agrees(method, trials++, messages, size)) return;
  std::printf("trial %d, %s: wrong for %zu messages of %zu\n", trials - 1, name, messages, size);
  ++failures;
}

void try_launchers(std::size_t shared_bytes) {
  constexpr std::size_t kScale = ladder::kEmulated ? 1 : 151;
  for (const Fused fused : {Fused::No, Fused::Clmad}) {
    const auto crypt = [=](const Batch& batch, Secrets secrets) {
      launch_hybrid(batch, secrets, fused, shared_bytes, nullptr);
    };
    const Method method = framed(crypt, fused != Fused::No);
    try_out("hybrid", method, 3, 3000);
    try_out("hybrid", method, 1, kScale * 100003);
    try_out("hybrid", method, 1, kScale * 250000);
  }
  for (const Multiplier multiplier : {Multiplier::None, Multiplier::Portable, Multiplier::Clmad}) {
    const auto crypt = [=](const Batch& batch, Secrets secrets) {
      launch_batched(batch, secrets, multiplier, shared_bytes, nullptr);
    };
    const Method method = framed(crypt, multiplier != Multiplier::None);
    try_out("batched", method, multiplier == Multiplier::None ? 4 : 90 * kScale, 1500);
    try_out("batched", method, 3, kScale * 30011);
    try_out("batched", method, 1, 16);
  }
}

void try_dispatch() {
  const Features all = Features::detect();
  Features no_clmad = all, neither = all;
  no_clmad.clmad_is_fast = neither.clmad_is_fast = neither.bit_mma_is_fast = false;
  for (const Features& features : {all, no_clmad, neither}) {
    const auto method = [&](const Batch& batch, void* scratch) {
      run(batch, scratch, nullptr, features);
    };
    try_out("run", method, 5, 100);
    try_out("run", method, 1, 270001);
  }
  const auto starts_at = [](std::size_t mib, std::size_t messages, const Features& features) {
    return takes_hybrid(messages, mib << 20, features) &&
           !takes_hybrid(messages, (mib << 20) - 1, features);
  };
  const Features h100{true, true, 227 << 10}, older_toolkit{false, true, 227 << 10};
  if (!starts_at(8, 1, h100) || !starts_at(32, 2, h100) || !starts_at(32, 1, older_toolkit) ||
      takes_hybrid(1, 1 << 30, {true, true, 99 << 10})) {
    std::printf("the hybrid starts at the wrong size\n"), ++failures;
  }
}

void try_refusals() {
  const std::function<void(Batch&)> mistakes[] = {
      [](Batch& batch) { batch.size = kMostBytes + 1, batch.messages = 1; },
      [](Batch& batch) { batch.keys.bytes = 20; },
      [](Batch& batch) { batch.ivs.bytes = 0; },
      [](Batch& batch) { batch.accepted = nullptr; },
      [](Batch& batch) { batch.in += 4; },
      [](Batch& batch) { batch.in_stride = batch.out_stride = 16; }};
  for (const auto& spoil : mistakes) {
    try {
      agrees([&](Batch batch, void* scratch) { spoil(batch), run(batch, scratch, nullptr); }, 0, 2,
             100);
      std::printf("mistake %td was not refused\n", &spoil - mistakes), ++failures;
    } catch (const std::invalid_argument&) {
    }
  }
}

int main() {
  try_launchers(Features::detect().shared_bytes);
  try_launchers(99 << 10);
  try_dispatch();
  try_refusals();
  std::printf("%d trials, %d failures\n", trials, failures);
  return failures > 0;
}
