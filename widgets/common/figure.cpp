#include "widgets/common/figure.h"

#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "scene/support/csv_writer.h"
#include "scene/support/error.h"
#include "scene/support/files.h"
#include "scene/support/image_file.h"
#include "widgets/common/figure_drawing.h"

namespace sightline {
namespace {

constexpr QSize figureSize(720, 440);

CsvWriter tableOf(const Figure& figure) {
    const auto named = [](const std::string& label, const char* fallback) { return label.empty() ? fallback : label; };
    if (const auto& map = figure.heatMap) {
        CsvWriter csv({named(figure.yLabel, "row"), named(figure.xLabel, "column"), named(map->valueLabel, "value")});
        for (std::size_t i = 0; i < map->values.size(); ++i) {
            const std::size_t width = map->columns.size();
            csv.text(map->rows[i / width]).text(map->columns[i % width]).number(map->values[i]).endRow();
        }
        return csv;
    }
    CsvWriter csv({"series", named(figure.xLabel, "x"), named(figure.yLabel, "y"), "low", "high", "label"});
    for (const Series& series : figure.series) {
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            const auto optional = [&](const std::vector<double>& values) {
                return i < values.size() ? values[i] : NAN;
            };
            const double x = series.x[i];
            csv.text(series.name);
            if (x >= 0 && x < double(figure.categories.size()) && x == std::floor(x)) {
                csv.text(figure.categories[static_cast<std::size_t>(x)]);
            } else {
                csv.number(x);
            }
            csv.number(series.y[i]).number(optional(series.low)).number(optional(series.high));
            csv.text(i < series.labels.size() ? series.labels[i] : "").endRow();
        }
    }
    return csv;
}

void paintVectors(QCustomPlot& plot, QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, figureSize.width(), figureSize.height());
}

}  // namespace

std::string encodeFigure(const Figure& figure, const std::string& extension) {
    if (extension == ".csv") return tableOf(figure).fileContents();
    QCustomPlot plot;
    QFont font("Inter");
    font.setPixelSize(14);
    drawFigure(plot, figure, false, font);
    fitAxes(plot, figure);
    if (figure.heatMap) {
        // Which of its names fit depends on the layout.
        plot.setViewport({{}, figureSize});
        plot.replot();
    }
    if (extension == ".png") return encodePng(plot.toPixmap(figureSize.width(), figureSize.height(), 2).toImage());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(figureSize);
        svg.setResolution(96);
        svg.setViewBox(QRect({}, figureSize));
        // Qt 6.4 writes the title into the XML as it is.
        svg.setTitle(QString::fromStdString(figure.title).toHtmlEscaped());
        paintVectors(plot, svg);
    } else if (extension == ".pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(figureSize, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintVectors(plot, pdf);
    } else {
        throw InputError("A figure is saved as .pdf, .svg, .png or .csv, not as \"" + extension + "\".");
    }
    return buffer.data().toStdString();
}

void saveFigure(const Figure& figure, const std::filesystem::path& file) {
    writeFileAtomically(file, encodeFigure(figure, lowerExtension(file)));
}

void saveFigureInAllFormats(const Figure& figure, const std::filesystem::path& stem) {
    for (const char* extension : {".pdf", ".svg", ".png", ".csv"}) saveFigure(figure, stem.string() + extension);
}

}  // namespace sightline
