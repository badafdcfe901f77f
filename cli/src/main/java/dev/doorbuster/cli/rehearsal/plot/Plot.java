package dev.doorbuster.cli.rehearsal.plot;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One strip of a chart. Strips over the same seconds line up when stacked. A style is the name of a CSS class. */
public final class Plot {

    private static final double WIDTH = 920;
    private static final double LEFT = 56;
    private static final double RIGHT = WIDTH - 16;
    private static final double TOP = 8;
    private static final double UNDER = 20;
    private static final int MOST_TICKS = 12;

    public record Point(double second, double value) {}

    private final double seconds;
    private final Scale scale;
    private final double bottom;
    private final List<DomContent> marks = new ArrayList<>();

    public Plot(double seconds, Scale scale, int height) {
        this.seconds = Math.max(1, seconds);
        this.scale = scale;
        this.bottom = TOP + height;
    }

    /** Shades a stretch of time, however short, over the whole height or as a ribbon along the top. */
    public void band(double from, double until, boolean ribbon, String style) {
        marks.add(rect(x(from), TOP, Math.max(2, x(until) - x(from)), ribbon ? 5 : bottom - TOP, style));
    }

    /** A value above 0 is visible, however small. */
    public void bar(double from, double length, double value, String style) {
        double height = Math.max(1.5, bottom - y(value));
        marks.add(rect(x(from), bottom - height, 0.9 * (x(from + length) - x(from)), height, style));
    }

    /** The line is broken where points are more than {@code gap} seconds apart. */
    public void line(List<Point> points, double gap, String style) {
        StringBuilder path = new StringBuilder();
        double last = Double.NEGATIVE_INFINITY;
        for (Point point : points) {
            boolean starts = point.second() - last > gap;
            // The stroke of no length shows a lone point as a dot.
            path.append(starts ? "M" : "L")
                    .append(number(x(point.second())))
                    .append(' ')
                    .append(number(y(point.value())))
                    .append(starts ? "h0" : "");
            last = point.second();
        }
        marks.add(tag("path").attr("d", path).attr("class", "line " + style));
    }

    public DomContent svg(String description) {
        ContainerTag<?> svg = tag("svg");
        svg.attr("viewBox", "0 0 " + number(WIDTH) + " " + number(bottom + UNDER));
        svg.attr("role", "img");
        svg.attr("aria-label", description);
        for (double value : scale.ticks()) {
            svg.with(rect(LEFT, y(value), RIGHT - LEFT, 0.6, "grid"));
            svg.with(label(LEFT - 6, y(value) + 4, "end", String.format(Locale.ROOT, "%,.0f", value)));
        }
        int step = (int) Scale.roundUp(seconds / MOST_TICKS);
        for (int second = 0; second <= seconds; second += step) {
            svg.with(rect(x(second), bottom, 0.6, 4, "grid"));
            svg.with(label(x(second), bottom + 15, "middle", second + " s"));
        }
        svg.with(marks);
        return svg;
    }

    private double x(double second) {
        return LEFT + (RIGHT - LEFT) * Math.min(1, second / seconds);
    }

    private double y(double value) {
        return bottom - (bottom - TOP) * scale.share(value);
    }

    private static DomContent rect(double x, double y, double width, double height, String style) {
        return tag("rect")
                .attr("x", number(x))
                .attr("y", number(y))
                .attr("width", number(width))
                .attr("height", number(height))
                .attr("class", style);
    }

    private static DomContent label(double x, double y, String anchor, String text) {
        return tag("text")
                .withText(text)
                .attr("x", number(x))
                .attr("y", number(y))
                .attr("text-anchor", anchor);
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
