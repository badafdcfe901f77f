package dev.doorbuster.cli.rehearsal;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.plot.Plot;
import dev.doorbuster.cli.rehearsal.plot.Plot.Point;
import dev.doorbuster.cli.rehearsal.plot.Scale;
import dev.doorbuster.cli.rehearsal.timeline.Outcome;
import dev.doorbuster.cli.rehearsal.timeline.Timeline;
import dev.doorbuster.cli.rehearsal.timeline.Timeline.Sample;
import dev.doorbuster.cli.rehearsal.timeline.Timeline.Slice;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A sale's timeline as strips over one time axis, each with the fault and the ledger path marked. */
record Charts(Timeline timeline, @Nullable Recovery drill) {

    private static final int LOW = 40;
    private static final int HIGH = 90;
    private static final double GAP_SECONDS = 1.5;

    DomContent all() {
        return each(
                h3("Answers a second"),
                marks(),
                answers(),
                h3("Latency in milliseconds"),
                latency(),
                h3("Units left and backlog"),
                units());
    }

    private DomContent marks() {
        return div().withClass("legend")
                .with(span("Each strip has its own scale."))
                .condWith(drill != null, key("fault", "From the fault until all is ready again"))
                .condWith(timeline.samples().stream().anyMatch(Sample::onLedger), key("ledger", "On the ledger path"));
    }

    private DomContent answers() {
        List<DomContent> strips = new ArrayList<>();
        for (Outcome outcome : Outcome.values()) {
            List<Point> rates = timeline.slices().stream()
                    .filter(slice -> slice.answers().containsKey(outcome))
                    .map(slice ->
                            new Point(slice.from(), slice.answers().getOrDefault(outcome, 0L) / Timeline.SLICE_SECONDS))
                    .toList();
            if (rates.isEmpty()) {
                continue;
            }
            String style = outcome.name().toLowerCase(Locale.ROOT);
            Plot plot = marked(Scale.linear(highest(rates)), LOW);
            rates.forEach(rate -> plot.bar(rate.second(), Timeline.SLICE_SECONDS, rate.value(), style));
            long total = Math.round(rates.stream().mapToDouble(Point::value).sum() * Timeline.SLICE_SECONDS);
            strips.add(strip(plot, outcome.label(), key(style, outcome.label() + ": " + Wording.count(total))));
        }
        return each(strips.stream());
    }

    private DomContent latency() {
        List<Point> slow = latencies(Latency::p99);
        Plot plot = marked(Scale.powersOfTen(highest(slow)), HIGH);
        plot.line(slow, GAP_SECONDS, "slow");
        plot.line(latencies(Latency::p50), GAP_SECONDS, "served");
        return strip(plot, "Latency", key("served", "Median"), key("slow", "99th percentile"));
    }

    private DomContent units() {
        List<Point> left = audited(Sample::remaining);
        List<Point> queued = audited(Sample::queued);
        Plot remaining = marked(Scale.linear(highest(left)), HIGH);
        remaining.line(left, GAP_SECONDS, "accepted");
        Plot backlog = marked(Scale.linear(highest(queued)), LOW);
        backlog.line(queued, GAP_SECONDS, "retry");
        return each(
                strip(remaining, "Units left", key("accepted", "Units left")),
                strip(backlog, "Backlog", key("retry", "Backlog: accepted, not yet in MySQL")),
                p("From the sale's audit, asked up to four times a second. A line breaks where that got no answer.")
                        .withClass("note"));
    }

    private Plot marked(Scale scale, int height) {
        Plot plot = new Plot(timeline.seconds(), scale, height);
        if (drill != null) {
            plot.band(drill.faultAt(), drill.faultAt() + drill.wholeAfter(), false, "fault");
            plot.band(drill.faultAt(), drill.faultAt(), false, "strike");
        }
        List<Sample> samples = timeline.samples();
        for (int first = 0; first < samples.size(); first++) {
            int onLedger = (int)
                    samples.stream().skip(first).takeWhile(Sample::onLedger).count();
            if (onLedger > 0) {
                plot.band(
                        samples.get(first).at(),
                        samples.get(first + onLedger - 1).at(),
                        true,
                        "ledger");
                first += onLedger;
            }
        }
        return plot;
    }

    private List<Point> latencies(ToDoubleFunction<Latency> percentile) {
        List<Point> points = new ArrayList<>();
        for (Slice slice : timeline.slices()) {
            points.add(new Point(slice.from() + Timeline.SLICE_SECONDS / 2, percentile.applyAsDouble(slice.latency())));
        }
        return points;
    }

    private List<Point> audited(ToDoubleFunction<Sample> figure) {
        return timeline.samples().stream()
                .map(sample -> new Point(sample.at(), figure.applyAsDouble(sample)))
                .toList();
    }

    private static double highest(List<Point> points) {
        return points.stream().mapToDouble(Point::value).max().orElse(0);
    }

    private static DomContent strip(Plot plot, String description, DomContent... keys) {
        return div(div(keys).withClass("legend"), plot.svg(description)).withClass("strip");
    }

    private static DomContent key(String style, String label) {
        return span(span().withClass("key " + style)).withText(label);
    }
}
