// All that follows from key and nonce, and the sum that becomes the tag.
//
// A kernel derives it. The host could, but its time would pass before the first CUDA event.
#pragma once

#include "device/launch.cuh"
#include "secretbox/keystream.cuh"

namespace secretbox {

// HSalsa20's input: the key and the nonce's first 16 bytes. Salsa20 takes the other 8.
struct KeyAndNonce {
  State state;
  Word nonce_end[2];

  static KeyAndNonce from(const Byte* key, const Byte* nonce) {
    KeyAndNonce given{State::from_key(key, 32, nonce), {}};
    memcpy(given.state.words + 8, nonce + 8, 8);
    memcpy(given.nonce_end, nonce + 16, 8);
    return given;
  }

  // XSalsa20 (Daniel J. Bernstein, "Extending the Salsa20 nonce"). HSalsa20 is Salsa20 without the
  // last addition, and its diagonal and words 6 to 9 are the new key.
  LADDER_INLINE State cipher() const {
    const State mixed = salsa20::keystream<20>(state);
    State derived = state;
    for (int i = 0; i < 4; ++i) {
      derived.words[1 + i] = mixed.words[5 * i] - state.words[5 * i];
      derived.words[11 + i] = mixed.words[6 + i] - state.words[6 + i];
      if (i < 2) derived.words[6 + i] = nonce_end[i];
    }
    return derived.at_block(0);
  }
};

// The kernels count blocks in 32 bits, so an exponent has at most 34.
constexpr std::size_t kMostBytes = (kBlockBytes << 32) - kOneTimeKeyBytes;
constexpr unsigned kDigits = 5, kDigitBits = 8, kDigitValues = 1 << kDigitBits;

struct Secrets {
  Keystream keystream;
  uint4 one_time_key[2];
  Sums sum;
  Residue powers[kDigits][kDigitValues];  // r^(value * 256^digit), as far as the box needs them

  LADDER_INLINE Residue times_power(Residue term, std::size_t exponent) const {
#pragma unroll 1
    for (unsigned digit = 0; exponent > 0; ++digit, exponent /= kDigitValues) {
      term = term * powers[digit][exponent % kDigitValues];
    }
    return term;
  }

  // For a whole warp: adds each lane's term times r^exponent. 32 limbs cannot overflow a word.
  LADDER_INLINE void add_to_sum(const Residue& term, std::size_t exponent) {
    const Residue weighted = times_power(term, exponent);
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      Word limb = weighted.limbs[i];
#if __CUDA_ARCH__ >= 800
      limb = __reduce_add_sync(~0u, limb);
#else
      for (int distance = 16; distance > 0; distance /= 2)
        limb += __shfl_xor_sync(~0u, limb, distance);
#endif
      if (threadIdx.x % 32 == 0) atomicAdd(&sum.limbs[i], 0ull + limb);
    }
  }
};

template <class Mac>
struct SecretsFor : Secrets {
  typename Mac::Table table;
};

// All threads start from the key, and none waits for another, so the time is that of one chain of
// squarings. The first warp makes the MAC's table, and every other thread one power.
template <class Mac>
__global__ void derive(const KeyAndNonce given, std::size_t pieces, SecretsFor<Mac>* secrets) {
  const State cipher = given.cipher(), first = salsa20::keystream<20>(cipher);
  const Residue r = clamped(first.quarter(0));
  if (blockIdx.x > 0) {
    const unsigned entry = 32 * (blockIdx.x - 1) + threadIdx.x;
    const unsigned digit = entry / kDigitValues, value = entry % kDigitValues;
    const std::size_t exponent = std::size_t{value} << kDigitBits * digit;
    if (exponent <= pieces) secrets->powers[digit][value] = power(r, exponent);
    return;
  }
  secrets->table.fill(r, threadIdx.x);
  if (threadIdx.x > 0) return;
  secrets->keystream = Keystream(cipher);
  secrets->one_time_key[0] = first.quarter(0);
  secrets->one_time_key[1] = first.quarter(1);
  secrets->sum = {};
}

template <class Mac>
void launch_derive(const KeyAndNonce& given, const Job& job, SecretsFor<Mac>* secrets,
                   cudaStream_t stream) {
  const std::size_t pieces = job.whole().pieces();
  unsigned digits = 0;
  while (Mac::kAuthenticates && pieces >> kDigitBits * digits > 0) ++digits;
  ladder::launch(derive<Mac>, {1 + digits * kDigitValues / 32, 32}, stream, given, pieces, secrets);
}

}  // namespace secretbox
