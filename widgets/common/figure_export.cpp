#include "widgets/common/figure_export.h"

#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "widgets/common/figure_drawing.h"

namespace sightline {
namespace {

constexpr QSize figureSize(720, 440);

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
