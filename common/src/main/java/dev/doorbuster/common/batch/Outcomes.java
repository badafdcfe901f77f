package dev.doorbuster.common.batch;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where each request of a batch stands: it has a value, or a problem has ended it. A step runs only for those that
 * still have a value, so a bad request fails alone. For example:
 *
 * <pre>{@code Outcomes.of(requests).each(this::identify).together(this::readOrders)}</pre>
 *
 * A request that comes by itself is a batch of one, and ends with {@link #only}.
 */
public final class Outcomes<T> {
    private static final Problem SEND_ALONE = new Problem(0, "SEND_ALONE", "", 0);

    private record Outcome<T>(@Nullable T value, @Nullable Problem problem) {}

    private final List<Outcome<T>> all;

    private Outcomes(List<Outcome<T>> all) {
        this.all = all;
    }

    public static <T> Outcomes<T> of(List<T> values) {
        return new Outcomes<>(
                values.stream().map(value -> new Outcome<>(value, null)).toList());
    }

    /** Raised for a rare case that only the request's ordinary route knows how to answer. */
    public static ProblemException sendAlone() {
        return SEND_ALONE.raise();
    }

    /** Takes the step for each in turn. A problem that it raises ends that request alone. */
    public <R> Outcomes<R> each(Function<T, R> step) {
        return eachWith(all, (value, itself) -> step.apply(value));
    }

    /** As {@link #each}. The step also gets the element of {@code others} that has the request's index. */
    public <O, R> Outcomes<R> eachWith(List<O> others, BiFunction<T, O, R> step) {
        List<Outcome<R>> next = new ArrayList<>(all.size());
        for (Outcome<T> outcome : all) {
            T value = outcome.value();
            try {
                next.add(
                        value == null
                                ? new Outcome<>(null, outcome.problem())
                                : new Outcome<>(step.apply(value, others.get(next.size())), null));
            } catch (ProblemException refused) {
                next.add(new Outcome<>(null, refused.problem()));
            }
        }
        return new Outcomes<>(next);
    }

    /** Takes one step for all, unless none is left. It gives one outcome for each, in order. */
    public <R> Outcomes<R> together(Function<List<T>, Outcomes<R>> step) {
        return togetherBy(value -> "", step);
    }

    /** Takes one step for each group of values that have the same key. */
    public <K, R> Outcomes<R> togetherBy(Function<T, K> key, Function<List<T>, Outcomes<R>> step) {
        Map<K, Iterator<Outcome<R>>> results = new HashMap<>();
        values().stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .forEach((group, values) ->
                        results.put(group, step.apply(values).all.iterator()));
        List<Outcome<R>> next = new ArrayList<>(all.size());
        for (Outcome<T> outcome : all) {
            T value = outcome.value();
            next.add(
                    value == null
                            ? new Outcome<>(null, outcome.problem())
                            : Objects.requireNonNull(results.get(key.apply(value)))
                                    .next());
        }
        return new Outcomes<>(next);
    }

    /** Of the requests that no problem has ended. */
    public List<T> values() {
        return all.stream().map(Outcome::value).filter(Objects::nonNull).toList();
    }

    public List<Problem> problems() {
        return all.stream().map(Outcome::problem).filter(Objects::nonNull).toList();
    }

    /** The value of a batch of one. Raises its problem if it has one. */
    public T only() {
        Outcome<T> outcome = all.get(0);
        if (outcome.problem() != null) {
            throw outcome.problem().raise();
        }
        return Objects.requireNonNull(outcome.value());
    }

    /** Each value as JSON with this status, and each problem with its own. */
    public List<Answer> answers(int status) {
        return all.stream().map(outcome -> answer(status, outcome)).toList();
    }

    private static Answer answer(int status, Outcome<?> outcome) {
        Problem problem = outcome.problem();
        if (problem == null) {
            return Answer.of(status, Objects.requireNonNull(outcome.value()));
        }
        return problem.equals(SEND_ALONE) ? RequestBatch.SEND_ALONE : Answer.of(problem);
    }
}
