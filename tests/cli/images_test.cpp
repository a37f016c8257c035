#include <gif_lib.h>

#include <memory>
#include <span>

#include "render/images/gallery.h"
#include "render/images/line_plot.h"
#include "tests/support/cli_fixture.h"

namespace lifesearch {
namespace {

using testing::HasSubstr;
using testing::Not;
using ImagesTest = CliFixture;

struct GifFrame {
  int milliseconds = 0;
  int limePixelCount = 0;
};

/// The frames as a browser shows them, each drawn over the last.
std::vector<GifFrame> decodeGifFrames(const std::string& path) {
  int error = 0;
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), &error));
  if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw std::runtime_error("cannot decode " + path);
  std::vector<std::uint8_t> isLime(gif->SWidth * gif->SHeight);
  std::vector<GifFrame> frames;
  int limePixelCount = 0;
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    const SavedImage& image = gif->SavedImages[i];
    const GifImageDesc& descriptor = image.ImageDesc;
    for (int offset = 0; offset < descriptor.Width * descriptor.Height; ++offset) {
      if (std::cmp_equal(image.RasterBits[offset], control.TransparentColor)) continue;
      const GifColorType colour = gif->SColorMap->Colors[image.RasterBits[offset]];
      const int y = descriptor.Top + (offset / descriptor.Width);
      std::uint8_t& lime =
          isLime[(y * gif->SWidth) + descriptor.Left + (offset % descriptor.Width)];
      limePixelCount -= lime;
      lime = colour.Green > 220 && colour.Blue < 100 ? 1 : 0;
      limePixelCount += lime;
    }
    frames.push_back({control.DelayTime * 10, limePixelCount});
  }
  return frames;
}

int countOccurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (std::size_t offset = 0; (offset = text.find(part, offset)) != std::string_view::npos;
       ++offset) {
    ++count;
  }
  return count;
}

TEST_F(ImagesTest, AGifShowsEachGenerationWithItsNewbornCellsInLime) {
  EXPECT_EQ(runShell("lifesearch convert best.txt best.gif --delay 70").err, "");
  const std::vector<GifFrame> frames = decodeGifFrames(directory / "best.gif");
  ASSERT_EQ(frames.size(), 69);
  EXPECT_EQ(frames[0].limePixelCount, 0);
  EXPECT_EQ(frames[1].milliseconds, 70);
  const int pixelsPerCell = frames.back().limePixelCount / 2;  // The game ends with a blinker.
  ASSERT_GT(pixelsPerCell, 0);
  World world = makePuzzleWinner();
  for (const GifFrame frame : std::span(frames).subspan(1)) {
    EXPECT_EQ(frame.limePixelCount, world.tick() * pixelsPerCell);
  }
}

TEST_F(ImagesTest, AnSvgShowsEachGenerationInThreeColoursAndPlotsThePopulation) {
  const std::string whole = captureStdout("lifesearch convert best.txt - --to svg");
  EXPECT_EQ(countOccurrences(whole, " scale("), 69);
  EXPECT_THAT(whole, HasSubstr("596 births, and the game oscillates with period 2"));
  EXPECT_THAT(whole, HasSubstr("<polyline"));
  EXPECT_THAT(captureStdout("lifesearch convert - - --to svg --generations 1", "\n***\n\n"),
              HasSubstr(R"(<path d="M0 1h1M2 1h1" stroke="#8B5A2B"/>)"
                        R"(<path d="M1 1h1" stroke="#2E9E44"/>)"
                        R"(<path d="M1 0h1M1 2h1" stroke="#B4F82E"/>)"));
}

TEST_F(ImagesTest, WarnsOfOmittedGenerations) {
  // The glider comes back after 4 * 31 * 33 ticks.
  EXPECT_THAT(runShell("lifesearch convert glider.rle a.svg --grid 31x33 --torus").err,
              HasSubstr(" of 4093 generations"));
  EXPECT_THAT(readTestFile("a.svg"), HasSubstr(" of 4093 generations"));
  EXPECT_LT(readTestFile("a.svg").size(), 100'000);
}

TEST_F(ImagesTest, ALongGifSpeedsUpAndShowsTheEnd) {
  writeTestFile("blinker.txt", "   \n***\n   \n");
  EXPECT_THAT(runShell("lifesearch convert blinker.txt a.gif --generations 5000").err,
              HasSubstr("sped up"));
  const std::vector<GifFrame> frames = decodeGifFrames(directory / "a.gif");
  EXPECT_LE(frames.size(), 1000);
  EXPECT_GT(frames.size(), 900);
  EXPECT_EQ(frames.back().milliseconds, 1500);
}

TEST_F(ImagesTest, RendersOnlyFirstGenerationsOfVeryLongGame) {
  // The glider comes back after 4 * 1000 * 999 ticks.
  EXPECT_THAT(runShell("lifesearch convert glider.rle a.gif --rule Life:T1000,999").err,
              HasSubstr("only the beginning"));
  EXPECT_EQ(decodeGifFrames(directory / "a.gif").size(), 1000);
}

TEST_F(ImagesTest, PlaneFilmstripTracksActiveRegionAndIgnoresEscapingShips) {
  const std::string svg = captureStdout("lifesearch convert '.**/**./.*.' - --to svg");
  EXPECT_THAT(svg, HasSubstr("Leaves 8 blocks, 6 gliders"));
  std::vector<int> widths;
  for (std::size_t offset = 0;
       (offset = svg.find(" cells wide", offset + 1)) != std::string::npos;) {
    widths.push_back(std::stoi(svg.substr(svg.rfind('>', offset) + 1, 9)));
  }
  ASSERT_EQ(widths.size(), 20);
  EXPECT_LT(widths.front(), 20);
  // By then the gliders are 500 cells apart.
  EXPECT_LT(widths.back(), 150);
}

TEST_F(ImagesTest, GalleryLabelsObjectsAndEscapesTitle) {
  const std::vector<GalleryEntry> entries = {{"xs4_33", 1234, {"**", "*."}},
                                             {"xq4_153", 1, {"***", "*..", ".*."}}};
  const std::string svg = drawGallery(entries, {}, "<b>").bytes;
  for (const char* text : {">block<", ">glider<", "1,234 seeds; this has 3 cells", "&lt;b&gt;"}) {
    EXPECT_THAT(svg, HasSubstr(text));
  }
  EXPECT_EQ(countOccurrences(svg, " scale("), 4);
}

TEST_F(ImagesTest, AChartNamesEachLineAtItsEnd) {
  const LinePlot plot{
      .series = {{"low", {{0, 0}, {9, 10}}}, {"high", {{0, 0}, {9, 100}}}, {"tied", {{9, 100}}}}};
  const std::string svg = plot.toSvg({0, 0, 800, 480});
  const auto getLabelY = [&](const std::string& label) {
    return std::stod(svg.substr(svg.rfind(" y=\"", svg.find('>' + label + '<')) + 4, 9));
  };
  EXPECT_NEAR(getLabelY("high"), 28, 6);
  EXPECT_NEAR(getLabelY("tied"), getLabelY("high") + 15, 1);
  EXPECT_NEAR(getLabelY("low"), 395, 6);
}

TEST_F(ImagesTest, ALargeGridIsCroppedOrScaledAndSaysSo) {
  EXPECT_THAT(runShell("lifesearch convert best.txt a.gif --grid 1000 --generations 2").err,
              HasSubstr("only columns 49"));
  writeTestFile("corners.rle", "x = 1000, y = 1000, rule = Life:P1000\no999$999bo!");
  EXPECT_THAT(captureStdout("lifesearch convert corners.rle - --to svg"),
              HasSubstr("6x6 cells a dot"));
}

TEST_F(ImagesTest, ChoosesDefaultTorusSizeAndDrawsEmptyWorld) {
  EXPECT_THAT(runShell("lifesearch convert glider.rle a.svg --torus").err,
              HasSubstr("torus is 35x35"));
  EXPECT_THAT(captureStdout("lifesearch convert - - --to svg --grid 500", " "),
              HasSubstr("dies out"));
}

TEST_F(ImagesTest, AGameOverTheLimitIsAnError) {
  expectFailure("lifesearch convert best.txt - --to gif --max-ticks 67", 1, "not repeated");
  expectFailure("lifesearch convert best.txt - --to svg --generations 2000000", 2, "--max-ticks");
}

TEST_F(ImagesTest, EscapesPatternNameInSvg) {
  const std::string svg = captureStdout("lifesearch convert - - --format rle --to svg",
                                        "#N <script>&\x1B \xEF\xBF\xBF\xFF\no!");
  EXPECT_THAT(svg, HasSubstr("<title>&lt;script&gt;&amp;? ?</title>"));
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
}

}  // namespace
}  // namespace lifesearch
