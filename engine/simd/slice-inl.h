// A slice is one vector: the same cell, or the same bit of a count, on each of many boards.

#if defined(LIFESEARCH_SLICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESEARCH_SLICE_INL_H
#undef LIFESEARCH_SLICE_INL_H
#else
#define LIFESEARCH_SLICE_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include <cstdint>
#include <cstring>
#include <new>

HWY_BEFORE_NAMESPACE();
namespace lifesearch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::ScalableTag<std::uint64_t>;
using Slice = hn::Vec<Words>;
constexpr std::size_t kWordsPerSlice = sizeof(Slice) / sizeof(std::uint64_t);

// Plain arrays throughout: a standard container is compiled for the baseline CPU, not this one.
// NOLINTBEGIN(*-c-arrays)
using Slices = hwy::AlignedFreeUniquePtr<Slice[]>;

HWY_INLINE Slice makeZeroSlice() { return hn::Zero(Words()); }
HWY_INLINE Slice broadcastWord(std::uint64_t bits) { return hn::Set(Words(), bits); }
HWY_INLINE Slice broadcastBit(bool condition) { return broadcastWord(condition ? ~0ULL : 0); }
template <class V, class = hn::DFromV<V>>
HWY_INLINE V operator~(V vector) {
  return hn::Not(vector);
}
HWY_INLINE bool hasAnyLane(Slice slice) { return !hn::AllTrue(Words(), slice == makeZeroSlice()); }

template <class V>
hwy::AlignedFreeUniquePtr<V[]> allocateZeroedVectors(std::size_t count) {
  hwy::AlignedFreeUniquePtr<V[]> vectors = hwy::AllocateAligned<V>(count);
  if (!vectors) throw std::bad_alloc();
  std::memset(static_cast<void*>(vectors.get()), 0, count * sizeof(V));
  return vectors;
}

inline Slices allocateZeroedSlices(std::size_t count) {
  return allocateZeroedVectors<Slice>(count);
}

/// See circuit-inl.h for the contract. V is a Slice, or any narrower vector of 64-bit words.
template <int kClobberedOperand, class V, class Formula>
HWY_INLINE V applyTernaryLogic(V a, V b, V c, [[maybe_unused]] Formula formula) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  constexpr int kInputs[] = {0xF0, 0xCC, 0xAA, 0xF0, 0xCC, 0xAA};
  constexpr int kTable = Formula()(kInputs[3 - kClobberedOperand], kInputs[4 - kClobberedOperand],
                                   kInputs[5 - kClobberedOperand]) &
                         0xFF;
  const decltype(a.raw) in[] = {a.raw, b.raw, c.raw, a.raw, b.raw};
  if constexpr (sizeof(V) == 64) {
    return V{_mm512_ternarylogic_epi64(in[kClobberedOperand], in[kClobberedOperand + 1],
                                       in[kClobberedOperand + 2], kTable)};
  } else if constexpr (sizeof(V) == 32) {
    return V{_mm256_ternarylogic_epi64(in[kClobberedOperand], in[kClobberedOperand + 1],
                                       in[kClobberedOperand + 2], kTable)};
  } else {
    return V{_mm_ternarylogic_epi64(in[kClobberedOperand], in[kClobberedOperand + 1],
                                    in[kClobberedOperand + 2], kTable)};
  }
#else
  return formula(a, b, c);
#endif
}

#include "engine/simd/circuit-inl.h"

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
using ConwayCircuit = ConwayInThreeInputGates;
#else
using ConwayCircuit = ConwayInTwoInputGates;
#endif

// NOLINTEND(*-c-arrays)

}  // namespace lifesearch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
