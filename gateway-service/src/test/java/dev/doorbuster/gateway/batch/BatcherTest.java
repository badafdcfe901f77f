package dev.doorbuster.gateway.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Sinks;

class BatcherTest {
    private static final int UNANSWERED = -1;
    private final List<List<Integer>> batches = new ArrayList<>();
    private final List<Sinks.One<List<Integer>>> calls = new ArrayList<>();
    private final Map<Integer, Integer> answers = new HashMap<>();

    @Test
    void questionsThatArriveDuringACallShareTheNextAndGetTheirOwnAnswers() {
        ask(batcher(10, Duration.ofMinutes(1)), 1, 2, 3);
        reply(0, 10);
        reply(1, 20, 30);
        assertThat(batches).containsExactly(List.of(1), List.of(2, 3));
        assertThat(answers).isEqualTo(Map.of(1, 10, 2, 20, 3, 30));
    }

    @Test
    void aQuestionWithoutAPlaceIsTurnedAwayAtOnceAndPlacesComeBack() {
        Batcher<Integer, Integer> batcher = batcher(2, Duration.ofMinutes(1));
        ask(batcher, 1, 2, 3);
        assertThat(answers).isEqualTo(Map.of(3, UNANSWERED));
        reply(0, 10);
        ask(batcher, 4);
        reply(1, 20);
        assertThat(batches).containsExactly(List.of(1), List.of(2), List.of(4));
    }

    @Test
    void aFailedOrShortCallAnswersItsOwnQuestionsAndNoOthers() {
        Batcher<Integer, Integer> batcher = batcher(10, Duration.ofMinutes(1));
        ask(batcher, 1, 2, 3);
        calls.get(0).tryEmitError(new IOException("gone")).orThrow();
        ask(batcher, 4);
        reply(1, 20);
        reply(2, 40);
        assertThat(answers).isEqualTo(Map.of(1, UNANSWERED, 2, UNANSWERED, 3, UNANSWERED, 4, 40));
    }

    @Test
    void aQuestionThatHasWaitedTooLongIsNotSent() {
        ask(batcher(10, Duration.ofNanos(-1)), 1, 2);
        assertThat(batches).isEmpty();
        assertThat(answers).isEqualTo(Map.of(1, UNANSWERED, 2, UNANSWERED));
    }

    private Batcher<Integer, Integer> batcher(int places, Duration maxWait) {
        return new Batcher<>(1, maxWait, new Semaphore(places), UNANSWERED, batch -> {
            batches.add(batch);
            calls.add(Sinks.one());
            return calls.get(calls.size() - 1).asMono();
        });
    }

    private void ask(Batcher<Integer, Integer> batcher, int... questions) {
        for (int question : questions) {
            batcher.ask(question).subscribe(answer -> answers.put(question, answer));
        }
    }

    private void reply(int call, Integer... values) {
        calls.get(call).tryEmitValue(List.of(values)).orThrow();
    }

    @Test
    void aQuestionWhoseAnswerBecomesKnownWhileItWaitsIsNotSentAndGivesItsPlaceBack() {
        Batcher<Integer, Integer> batcher = batcher(3, Duration.ofMinutes(1));
        AtomicReference<Integer> known = new AtomicReference<>();
        ask(batcher, 1);
        batcher.ask(2, known::get).subscribe(answer -> answers.put(2, answer));
        ask(batcher, 3);
        known.set(99);
        reply(0, 10);
        ask(batcher, 4, 5);
        assertThat(batches).containsExactly(List.of(1), List.of(3));
        assertThat(answers).isEqualTo(Map.of(1, 10, 2, 99));
    }
}
