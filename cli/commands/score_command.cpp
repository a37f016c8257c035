#include <deque>
#include <exception>
#include <format>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands/pattern_commands.h"
#include "cli/diagnostics/warning.h"
#include "cli/options/common_options.h"
#include "cli/options/pattern_input.h"
#include "cli/output/game_report.h"
#include "engine/formats/pattern_game.h"
#include "search/problem/objective.h"
#include "search/serialization/winner_json.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/ordered_parallel_map.h"

namespace lifesearch {
namespace {

struct ScoreOptions {
  PatternInput input;
  Objective objective;
  std::optional<std::int64_t> maxTicks;
  int threadCount;
  bool printsJson;
  bool isQuiet;
  bool listsObjects;
};

/// A pattern to score, or the error that ended the reading of its file.
struct ScoreJob {
  PatternText patternText{};
  std::exception_ptr failure{};
};

/// Reads the patterns of all operands sequentially.
class ScoreJobReader {
 public:
  ScoreJobReader(const std::vector<std::string>& sources, const PatternInput& input)
      : sources_(sources.begin(), sources.end()), input_(input) {}

  std::optional<ScoreJob> readNextJob() {
    while (stream_ || !sources_.empty()) {
      try {
        if (!stream_) openNextSource();
        if (std::optional<PatternText> patternText =
                stream_ ? stream_->readNextPattern() : std::nullopt) {
          return ScoreJob{std::move(*patternText)};
        }
        stream_.reset();
      } catch (const std::runtime_error&) {
        stream_.reset();
        return ScoreJob{.failure = std::current_exception()};
      }
    }
    return std::nullopt;
  }

 private:
  void openNextSource() {
    const std::string source = std::move(sources_.front());
    sources_.pop_front();
    stream_ = input_.openStream(source);
  }

  std::deque<std::string> sources_;
  const PatternInput& input_;
  std::optional<PatternStream> stream_;
};

LoadedPattern readJob(const ScoreJob& job, const PatternInput& input) {
  if (job.failure) std::rethrow_exception(job.failure);
  LoadedPattern loaded = input.parsePatternText(job.patternText);
  const std::optional<Size> grid = loaded.pattern.universe.grid;
  if (loaded.isRagged && grid) {
    loaded.notices.push_back(std::format(
        "{}: its rows differ in length, so an editor may have trimmed it; the grid is taken as {}",
        job.patternText.fileName, grid->toString()));
  }
  return loaded;
}

/// Formats the standard output line for a settled game.
std::string formatScoreLine(const Pattern& seed, const PlaneGame& game,
                            const ScoreOptions& options) {
  const Objective& objective = options.objective;
  if (!options.printsJson) {
    return std::format("{}\n", objective.computeScore(objective.computeValue(game.outcome),
                                                      static_cast<int>(seed.cells.size())));
  }
  const Pattern cropped = Pattern::fromCells(seed.cells);
  Winner winner{{}, game.outcome, game.objects};
  if (!seed.cells.empty() && cropped.canFormatRows()) winner.rows = cropped.formatRows();
  std::string line = formatWinnerJsonLine(winner, !seed.universe.grid);
  if (cropped.canFormatRows()) return line;
  auto json = nlohmann::ordered_json::parse(line);
  json.update({{"rows", nullptr}, {"cells", seed.cells.size()}, {"rle", rleRuns(cropped)}});
  return json.dump() + '\n';
}

/// Returns the placements of a settled game, or nullopt if `options` do not request them.
std::optional<std::vector<ObjectPlacement>> findRequestedPlacements(const Pattern& seed,
                                                                    const ScoreOptions& options,
                                                                    const std::stop_token& stop) {
  if (!options.listsObjects) return std::nullopt;
  if (seed.universe.grid) {
    throw BadArgument(std::format("objects exist only on the plane, not on a {} grid; add --plane",
                                  seed.universe.grid->toString()));
  }
  return findPlacements(seed.cells, seed.universe.rule, getSimulationLimits(seed, options.maxTicks),
                        stop);
}

/// Adds the key "placements" to `jsonLine`, which ends with a brace and a line break.
void addPlacementsJson(std::span<const ObjectPlacement> placements, std::string& jsonLine) {
  jsonLine.insert(jsonLine.rfind('}'), R"(,"placements":)" + formatPlacementsJson(placements));
}

/// Formats the JSON line for a pattern that has no score.
std::string formatErrorJson(const std::string& message, bool isUnsettled,
                            const std::optional<Growth>& growth) {
  nlohmann::ordered_json json = {{"error", sanitizeText(message)}};
  if (isUnsettled) json["fate"] = "unsettled";
  if (growth) json["growth"] = {{"period", growth->period}, {"cells", growth->cellCount}};
  return json.dump() + '\n';
}

int scoreSinglePattern(const ScoreJob& job, const ScoreOptions& options) {
  const LoadedPattern loaded = readJob(job, options.input);
  for (const std::string& message : loaded.notices) printWarning(message);
  const PlaneGame game = playPattern(loaded.pattern, options.maxTicks);
  try {
    checkSettled(game);
  } catch (const std::runtime_error& error) {
    if (options.printsJson) {
      writeStandardOutput(formatErrorJson(describeError(error), true, game.growth));
    }
    throw;
  }
  std::string answer = formatScoreLine(loaded.pattern, game, options);
  const auto placements = findRequestedPlacements(loaded.pattern, options, {});
  if (placements && options.printsJson) addPlacementsJson(*placements, answer);
  if (!options.isQuiet) std::cerr << formatGameReport(loaded.pattern, game);
  if (placements && !options.printsJson) {
    std::cerr << formatPlacementReport(*placements, loaded.pattern.universe.rule);
  }
  writeStandardOutput(answer);
  return 0;
}

/// The output for one pattern of a batch.
struct ScoreLine {
  std::string text;
  std::vector<std::string> warnings;
  bool hasFailed = false;

  [[nodiscard]] std::size_t getByteCount() const {
    constexpr std::size_t kOverhead = 256;
    return text.size() + (kOverhead * (1 + warnings.size()));
  }
};

ScoreLine scoreBatchItem(const ScoreJob& job, const ScoreOptions& options,
                         const std::stop_token& stop) {
  ScoreLine line;
  bool isUnsettled = false;
  std::optional<Growth> growth;
  try {
    LoadedPattern loaded = readJob(job, options.input);
    line.warnings = std::move(loaded.notices);
    const PlaneGame game = playPattern(loaded.pattern, options.maxTicks, stop);
    isUnsettled = game.outcome.getFate() == Fate::unsettled;
    growth = game.growth;
    checkSettled(game);
    line.text = formatScoreLine(loaded.pattern, game, options);
    if (const auto placements = findRequestedPlacements(loaded.pattern, options, stop)) {
      addPlacementsJson(*placements, line.text);
    }
    return line;
  } catch (const std::runtime_error& error) {
    const std::string& file = job.patternText.fileName;
    std::string message = describeError(error);
    if (!message.starts_with(file)) {
      message = std::format("{}, line {}: {}", file, job.patternText.getFirstLineNumber(), message);
    }
    line.text = isUnsettled ? "unsettled\n" : "error\n";
    if (options.printsJson) line.text = formatErrorJson(message, isUnsettled, growth);
    line.warnings.push_back(std::move(message));
    line.hasFailed = true;
    return line;
  }
}

/// `firstJobs` were already read from `jobs`.
int scoreBatch(std::deque<ScoreJob> firstJobs, ScoreJobReader& jobs, const ScoreOptions& options) {
  if (options.listsObjects && !options.printsJson) {
    throw BadArgument("--objects with several patterns needs --json, which has one line for each");
  }
  // Buffers thousands of lines, so that one long game does not leave the other threads idle.
  constexpr std::size_t kMaxBufferedBytes = 4 << 20;
  int status = 0;
  parallelMapOrdered(
      options.threadCount, kMaxBufferedBytes,
      [&]() -> std::optional<ScoreJob> {
        if (firstJobs.empty()) return jobs.readNextJob();
        ScoreJob job = std::move(firstJobs.front());
        firstJobs.pop_front();
        return job;
      },
      [&](const ScoreJob& job, const std::stop_token& stop) {
        return scoreBatchItem(job, options, stop);
      },
      [&](const ScoreLine& line) {
        for (const std::string& message : line.warnings) printWarning(message);
        writeStandardOutput(line.text);
        if (line.hasFailed) status = 1;
      });
  return status;
}

int runScore(const Arguments& arguments) {
  const ScoreOptions options{
      .input = parsePatternInputOptions(arguments),
      .objective =
          kObjectives[arguments.getChoice<std::size_t>("objective", kObjectiveNames).value_or(0)],
      .maxTicks = arguments.getNumber<std::int64_t>("max-ticks", 1),
      .threadCount = parseThreadCount(arguments),
      .printsJson = arguments.hasOption("json"),
      .isQuiet = arguments.hasOption("quiet"),
      .listsObjects = arguments.hasOption("objects")};
  ScoreJobReader jobs(arguments.getOperands(), options.input);
  std::deque<ScoreJob> firstJobs;
  while (std::optional<ScoreJob> job = jobs.readNextJob()) {
    firstJobs.push_back(std::move(*job));
    if (firstJobs.size() > 1) return scoreBatch(std::move(firstJobs), jobs, options);
  }
  return scoreSinglePattern(firstJobs.front(), options);
}

}  // namespace

Command makeScoreCommand() {
  const Option objective{.name = "objective",
                         .valueName = "NAME",
                         .help = "the number to print (default births)",
                         .choices = kObjectiveNames};
  return {
      .name = "score",
      .operands = "FILE...",
      .summary = "play patterns to their end and report on them",
      .examples =
          "  lifesearch score best.txt\n"
          "  lifesearch score acorn.rle --objective lifespan\n"
          "  lifesearch score '***/.**/***' --grid 12x12\n"
          "  my-enumerator | lifesearch score - --json\n",
      .description =
          "Plays a pattern to its end: on its grid, or on the plane if it has none. Prints its\n"
          "births, and a report on standard error. FILE may be - for standard input, an\n"
          "apgcode, or rows. Several files, or a stream of RLE patterns, get a line for each\n"
          "pattern, in order; one that fails gets the word error or unsettled.\n",
      .groups = {makeInputOptionGroup(),
                 {"Playing", {kMaxTicksOption, kThreadsOption}},
                 {"Output",
                  {objective,
                   {.name = "objects", .help = "list each object with its position and velocity"},
                   kJsonOption,
                   kQuietOption}}},
      .run = runScore};
}

}  // namespace lifesearch
