package dev.doorbuster.common.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    private static String unlessBad(String word) {
        if (word.startsWith("bad")) {
            throw Problem.invalid(word).raise();
        }
        return word;
    }

    @Test
    void aProblemEndsOneRequestAndTheOthersKeepTheirPlaces() {
        List<List<String>> steps = new ArrayList<>();

        List<Answer> answers = Outcomes.of(List.of("a1", "bad", "b1", "a2"))
                .each(OutcomesTest::unlessBad)
                .togetherBy(word -> word.charAt(0), group -> {
                    steps.add(group);
                    return Outcomes.of(group).each(word -> word.toUpperCase(Locale.ROOT));
                })
                .eachWith(List.of(0, 1, 2, 3), (word, place) -> word + "@" + place)
                .answers(201);

        assertThat(steps).containsExactly(List.of("a1", "a2"), List.of("b1"));
        assertThat(answers)
                .containsExactly(
                        Answer.of(201, "A1@0"),
                        Answer.of(Problem.invalid("bad")),
                        Answer.of(201, "B1@2"),
                        Answer.of(201, "A2@3"));
    }

    @Test
    void aStepIsNotTakenForNobodyAndALoneRequestRaisesItsProblem() {
        Outcomes<String> refused = Outcomes.of(List.of("bad"))
                .each(OutcomesTest::unlessBad)
                .together(none -> {
                    throw new AssertionError("The step was taken");
                });

        assertThatThrownBy(refused::only).isInstanceOf(ProblemException.class).hasMessage("bad");
    }

    @Test
    void everyKindOfAnswerSurvivesTheReply() {
        List<Answer> answers = Outcomes.of(List.of("北京\n200 0 {}", "alone", "busy", ""))
                .each(word -> switch (word) {
                    case "alone" -> throw Outcomes.sendAlone();
                    case "busy" -> throw Problem.overloaded("Busy").raise();
                    default -> word;
                })
                .answers(200);

        assertThat(answers).map(Answer::status).containsExactly(200, 0, 503, 200);
        assertThat(RequestBatch.readReply(RequestBatch.writeReply(answers))).isEqualTo(answers);
    }

    @Test
    void aBodyArrivesByteForByte() {
        byte[] body = new byte[256];
        new Random(1).nextBytes(body);
        byte[] sent = StrictJson.MAPPER.writeValueAsBytes(
                new RequestBatch(List.of(RequestBatch.Member.of("", "", Map.of(), body))));

        assertThat(StrictJson.read(sent, RequestBatch.class).members().get(0).bodyBytes())
                .isEqualTo(body);
    }
}
