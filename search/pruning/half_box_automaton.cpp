#include "search/pruning/half_box_automaton.h"

#include <algorithm>

#include "support/errors.h"

namespace lifesearch {

class HalfBoxAutomaton::Builder {
 public:
  explicit Builder(const HalfBoxAutomaton& half)
      : half_(half),
        rows_(half.rows_),
        preimagesByOutput_(half.getOutputCount()),
        preimageIndices_(half.getOutputCount() * rows_.getRowValueCount() *
                         rows_.getRowValueCount()) {
    // Avoids reallocation. Each assignment of each number of rows adds at most one preimage.
    result_.preimages.reserve((std::size_t{3} << (rows_.getWidth() * half.rowOrder_.size())) / 2);
  }

  Automaton buildAutomaton(const std::stop_token& stop) && {
    std::size_t state = 0;
    for (std::size_t depth = 0; depth <= half_.rowOrder_.size(); ++depth) {
      for (const std::size_t end = result_.getStateCount(); state < end; ++state) {
        if (stop.stop_requested()) throw Stopped{};
        if (depth == half_.rowOrder_.size()) {
          finalizeState(result_.getPreimages(state));
        } else {
          for (const Preimage preimage : result_.getPreimages(state)) {
            extendPreimage(preimage, depth);
          }
          addChildren();
        }
      }
    }
    return std::move(result_);
  }

 private:
  /// Appends each possible row to `preimage`. Keeps the minimum sort key per output and row pair.
  void extendPreimage(Preimage preimage, std::size_t depth) {
    for (unsigned row = 0; row < rows_.getRowValueCount(); ++row) {
      const std::size_t output = half_.computeOutputRow(preimage.overlap, row, depth);
      const Preimage extended{
          static_cast<std::uint16_t>(rows_.shiftInRow(preimage.overlap, row)),
          static_cast<std::int16_t>(preimage.sortKey +
                                    rows_.getPartialSeed(half_.rowOrder_[depth], row).sortKey)};
      std::vector<Preimage>& preimages = preimagesByOutput_[output];
      std::uint16_t& index =
          preimageIndices_[(extended.overlap * preimagesByOutput_.size()) + output];
      if (index < preimages.size() && preimages[index].overlap == extended.overlap) {
        preimages[index].sortKey = std::min(preimages[index].sortKey, extended.sortKey);
      } else {
        index = preimages.size();
        preimages.push_back(extended);
      }
    }
  }

  void addChildren() {
    result_.firstChildren.push_back(result_.getStateCount());
    for (std::vector<Preimage>& preimages : preimagesByOutput_) {
      result_.childOffsets.push_back(result_.getStateCount() - result_.firstChildren.back());
      if (preimages.empty()) continue;
      result_.preimages.append_range(preimages);
      result_.preimageOffsets.push_back(result_.preimages.size());
      preimages.clear();
    }
  }

  void finalizeState(std::span<Preimage> preimages) const {
    const int last = half_.rowOrder_.back();
    // The bottom half reads the overlap rows in reverse, and their sort key counts only in the top.
    for (Preimage& preimage : last < half_.rowOrder_.front() ? preimages : std::span<Preimage>()) {
      const unsigned upper = preimage.overlap & (rows_.getRowValueCount() - 1);
      const unsigned lower = preimage.overlap >> rows_.getWidth();
      preimage.overlap = rows_.shiftInRow(upper, lower);
      preimage.sortKey -=
          rows_.getPartialSeed(last, upper).sortKey + rows_.getPartialSeed(last + 1, lower).sortKey;
    }
    std::ranges::sort(preimages, {}, &Preimage::sortKey);
  }

  const HalfBoxAutomaton& half_;
  const SeedRows& rows_;
  Automaton result_;
  std::vector<std::vector<Preimage>> preimagesByOutput_;  ///< For the current state's children.
  /// Indices into preimagesByOutput_, by row pair and output. Never cleared, so possibly stale.
  std::vector<std::uint16_t> preimageIndices_;
};

void HalfBoxAutomaton::buildAutomaton(const std::stop_token& stop) const {
  const std::scoped_lock lock(buildMutex_);
  if (automaton_.childOffsets.empty()) automaton_ = Builder(*this).buildAutomaton(stop);
}

// The inner loops run over all `partialSeeds`, so that their cache misses overlap.
void HalfBoxAutomaton::findPreimages(const SeedRows::PartialSeed& shared,
                                     std::span<const SeedRows::PartialSeed> partialSeeds,
                                     std::vector<PreimageList>& preimages) const {
  std::vector<std::uint32_t> states(partialSeeds.size());
  std::vector<std::uint32_t> rowPairs(partialSeeds.size());
  for (std::size_t depth = 0; depth < rowOrder_.size(); ++depth) {
    for (std::size_t i = 0; i < partialSeeds.size(); ++i) {
      const unsigned row = rows_.extractRow(shared.cells + partialSeeds[i].cells, rowOrder_[depth]);
      const std::size_t transitionIndex =
          (states[i] * getOutputCount()) + computeOutputRow(rowPairs[i], row, depth);
      states[i] = automaton_.firstChildren[states[i]] + automaton_.childOffsets[transitionIndex];
      rowPairs[i] = rows_.shiftInRow(rowPairs[i], row);
    }
  }
  preimages.resize(partialSeeds.size());
  for (std::size_t i = 0; i < partialSeeds.size(); ++i) {
    preimages[i] = {automaton_.getPreimages(states[i]), shared.sortKey + partialSeeds[i].sortKey};
    __builtin_prefetch(preimages[i].preimages.data());
  }
}

}  // namespace lifesearch
