// Private arrays stay in registers only if every function that takes them is inlined.
#define INLINE static inline __attribute__((always_inline))

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void

// `count` is two words, the low one first. OpenCL 1.2 has no 64-bit atomic operations.
INLINE void addToCount(global uint* count, uint amount) {
  if (atomic_add(count, amount) > ~amount) atomic_inc(count + 1);
}
