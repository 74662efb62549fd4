// Independent streams of one cipher, each with its own key and IV, set-up included.
#pragma once

#include "harness/threads.hpp"
#include "harness/variant.hpp"
#include "streams/cryptopp.hpp"

namespace streams {

// The fewest operations that a part of a cipher needs on one thread.
struct Cost {
  double alu;      // rotations and logic; additions can go to the FMA pipe
  double issued;   // instructions of any pipe
  double lookups;  // in shared memory
  double chain;    // instructions that each wait for the one before
};

// What a stream of `bytes` costs, from its set-up and one of its 16-byte pieces.
constexpr Cost stream_cost(Cost setup, Cost piece, std::size_t bytes) {
  const double pieces = ladder::divide_up(bytes, kPieceBytes);
  return {setup.alu + pieces * piece.alu, setup.issued + pieces * piece.issued,
          setup.lookups + pieces * piece.lookups, setup.chain + pieces * piece.chain};
}

class Problem : public ladder::Problem {
 public:
  void reference() final {
    on_all_cores(job_at(keys.host(), ivs.host(), message.host(), result.host()));
  }

  ladder::Work work() const final {
    return setup_only ? ladder::Work{1.0 * streams, "setup"}
                      : ladder::Work{1.0 * streams * size, "B"};
  }

  // All streams load the card's pipes together, but each waits only for its own chain.
  std::vector<ladder::Demand> demands() const override {
    const Cost each = cost();
    return {{encrypts ? "copy" : "store", 1.0 * streams * size},
            {"alu", streams * each.alu},
            {"issue", streams * each.issued},
            {"lookups", streams * each.lookups},
            {"alu-chain", each.chain}};
  }

 protected:
  // With `constant_keys`, keys and IVs stay the same from call to call, so prepare() may read them.
  Problem(Cipher cipher, unsigned key_bytes, unsigned iv_bytes, bool constant_keys = false)
      : cipher(cipher), key_bytes(key_bytes), iv_bytes(iv_bytes), constant_keys(constant_keys) {
    if (1.0 * streams * (size + 64.0) > 0x1p62) {
      throw ladder::InvalidCase("size times streams is beyond any memory: lower one of them");
    }
  }

  // Of one stream.
  virtual Cost cost() const = 0;

  Job job() const { return job_at(keys.data(), ivs.data(), message.data(), result.data()); }

  void on_all_cores(const Job& job) const {
    ladder::in_parallel(streams, 1, [&](std::size_t begin, std::size_t end) {
      run_cryptopp(cipher, job, begin, end);
    });
  }

  const Cipher cipher;
  const unsigned key_bytes, iv_bytes;
  const std::size_t streams = parameters.integer("streams");
  const bool setup_only = parameters.has("work") && parameters.text("work") == "setup";
  const bool encrypts = !parameters.has("work") || parameters.text("work") == "encrypt";
  // Set-up alone ends with one piece of keystream, so that there is something to verify.
  const std::size_t size = setup_only ? kPieceBytes : parameters.integer("size");

 private:
  Job job_at(const Byte* key, const Byte* iv, const Byte* in, Byte* out) const {
    return {{reinterpret_cast<const Word*>(key), reinterpret_cast<const Word*>(iv),
             encrypts ? in : nullptr, out, size, streams, setup_only},
            key_bytes,
            iv_bytes};
  }

  ladder::Input<Byte> for_each_stream(const char* name, unsigned count) {
    const auto role = constant_keys ? ladder::BufferRole::Constant : ladder::BufferRole::Input;
    return ladder::Input<Byte>(
        declare_buffer(name, role, ladder::element_type<Byte>(), streams * count));
  }

  const bool constant_keys;
  const ladder::Input<Byte> keys = for_each_stream("key", key_bytes);
  const ladder::Input<Byte> ivs = for_each_stream("iv", iv_bytes);
  const ladder::Input<Byte> message = input<Byte>("message", encrypts ? streams* size : 0);
  const ladder::Output<Byte> result = output<Byte>("result", streams* size);
};

template <class P>
struct OneCore : ladder::CpuVariant<P> {
  void run(cudaStream_t) override { run_cryptopp(P::cipher, P::job(), 0, P::streams); }
};

template <class P>
struct AllCores : ladder::CpuVariant<P> {
  void run(cudaStream_t) override { P::on_all_cores(P::job()); }
};

}  // namespace streams
