#include <format>

#include "cli/docgen/docgen.h"

namespace lifesearch {
namespace {

constexpr std::string_view kManPageHeader = ".TH LIFESEARCH 1 \"\" \"lifesearch " LIFESEARCH_VERSION
                                            "\"\n"
                                            R"(.nh
.ad l
.SH NAME
lifesearch \- exhaustive search for record patterns in Conway's Game of Life
)";

constexpr std::string_view kManPageFooter = R"(.SH CLUSTERS
.B lifesearch\-mpi
is started by
.BR mpirun (1),
takes the options of a search, and writes the same checkpoints.
.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Failed, or a file's contents were rejected.
.TP
.B 2
Bad arguments.
.TP
.B 3
Stopped by
.BR \-\-time\-limit .
.TP
.BI 128+ n
Interrupted by signal
.IR n .
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off, unless it is empty.
.TP
.B OMP_NUM_THREADS
The default for
.BR \-\-threads .
)";

/// Escapes `text` so that roff neither parses a line as a request nor substitutes typographic
/// characters in commands that a user may copy.
std::string escapeRoff(std::string_view text) {
  std::string roff;
  for (const char c : text) {
    if (c == '.' && (roff.empty() || roff.back() == '\n')) roff += "\\&";
    switch (c) {
      case '\\':
        roff += "\\e";
        break;
      case '-':
        roff += "\\-";
        break;
      case '\'':
        roff += "\\(aq";
        break;
      default:
        roff += c;
    }
  }
  return roff;
}

std::string formatManOption(const Option& option) {
  std::string entry = ".TP\n";
  if (option.shortName != 0) entry += std::format(R"(\fB\-{}\fR, )", option.shortName);
  entry += std::format(R"(\fB\-\-{}\fR)", escapeRoff(option.name));
  if (!option.valueName.empty()) entry += std::format(R"( \fI{}\fR)", escapeRoff(option.valueName));
  return std::format("{}\n{}\n", entry, escapeRoff(formatOptionHelp(option)));
}

std::string formatManOptionGroup(const OptionGroup& group) {
  std::string entries = std::format(".SS {}\n", escapeRoff(group.title));
  for (const Option& option : group.options) entries += formatManOption(option);
  return entries;
}

std::string formatManSection(const Command& command) {
  const std::string heading =
      command.name.empty() ? "DESCRIPTION" : std::format("COMMAND: {}", command.name);
  std::string section = std::format(".SH {}\n.B {}\n.PP\n{}.SS Examples\n.EX\n{}.EE\n", heading,
                                    escapeRoff(formatUsage(command)),
                                    escapeRoff(command.description), escapeRoff(command.examples));
  // The options that every command takes are listed once, with the search.
  for (const OptionGroup& group :
       command.name.empty() ? getOptionGroups(command) : command.groups) {
    section += formatManOptionGroup(group);
  }
  return section;
}

}  // namespace

std::string generateManPage(std::span<const Command> commands) {
  std::string page = std::format("{}.SH SYNOPSIS\n", kManPageHeader);
  for (const Command& command : commands) {
    page += std::format(".TP\n.B {}\n{}\n", escapeRoff(formatUsage(command)),
                        escapeRoff(command.summary));
  }
  for (const Command& command : commands) page += formatManSection(command);
  return page.append(kManPageFooter);
}

}  // namespace lifesearch
