package dev.doorbuster.cli.rehearsal.audit;

import static java.util.stream.Collectors.toMap;

import dev.doorbuster.cli.rehearsal.audit.ToldInQueue.Forecast;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a queue's rehearsal measured. A figure is null if the sale gave nothing to measure.
 *
 * @param realOrdersPerSecond until the stock first ran out. After that, turns wait for units and not for the pace
 * @param estimates how many estimates of a wait were compared with the real wait
 * @param medianEstimateError as a share of the real wait
 * @param noChanceSeconds from the last payment until the queue's document showed that nothing was left or unpaid
 */
public record QueueFigures(
        int ordersPerSecond,
        int tickets,
        int shuffled,
        @Nullable Double firstTurnSeconds,
        @Nullable Double realOrdersPerSecond,
        int estimates,
        @Nullable Double medianEstimateError,
        @Nullable Double worstEstimateError,
        @Nullable Double noChanceSeconds) {

    /** The document is up to a second old, which would be most of the error of a shorter wait. */
    public static final int SHORTEST_WAIT_SECONDS = 5;

    /** The turns must be in the order of time. */
    public static QueueFigures of(ToldInQueue told, List<Turn> turns, int shuffled, int units) {
        List<Double> errors = estimateErrors(told, turns);
        Instant lastPayment = turns.stream()
                .map(Turn::paidAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        Instant noChance = told.noChanceAt();
        return new QueueFigures(
                told.ordersPerSecond(),
                told.tickets().size(),
                shuffled,
                turns.isEmpty() ? null : Turn.seconds(told.start(), turns.get(0).at()),
                Turn.pace(turns.subList(0, Math.min(units, turns.size()))),
                errors.size(),
                errors.isEmpty() ? null : errors.get(errors.size() / 2),
                errors.isEmpty() ? null : errors.get(errors.size() - 1),
                lastPayment == null || noChance == null ? null : Turn.seconds(lastPayment, noChance));
    }

    private static List<Double> estimateErrors(ToldInQueue told, List<Turn> turns) {
        Map<String, Instant> times = turns.stream().collect(toMap(Turn::orderId, Turn::at, (a, b) -> a));
        List<Double> errors = new ArrayList<>();
        for (ToldInQueue.Ticket ticket : told.tickets()) {
            Forecast forecast = ticket.certain();
            Instant turn = times.get(ticket.orderId());
            if (forecast != null && turn != null) {
                double waited = Turn.seconds(forecast.madeAt(), turn);
                if (waited >= SHORTEST_WAIT_SECONDS) {
                    errors.add(Math.abs(Turn.seconds(forecast.turnAt(), turn)) / waited);
                }
            }
        }
        errors.sort(null);
        return errors;
    }
}
