package dev.doorbuster.gateway.rush;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.gateway.routing.StubService;
import dev.doorbuster.gateway.routing.StubService.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class SeckillClientTest {
    private static final Answer WON = new Answer(202, "{}", 0);
    private static final Answer STORED = new Answer(202, "{\"stored\":true}", 0);
    private static final Answer RECOVERING = Refusal.RECOVERING.answer();

    @Test
    void anErrorReplyIsLoggedTriedElsewhereAndHeldAgainstItsInstance() throws IOException {
        var logged = new ch.qos.logback.core.read.ListAppender<ch.qos.logback.classic.spi.ILoggingEvent>();
        logged.start();
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.doorbuster.gateway.routing")).addAppender(logged);
        try (var sick = new StubService(any -> new Reply(500, "{}"));
                var well = new StubService(any -> reply(WON))) {
            SeckillClient client = new SeckillClient(StubService.upstreams(sick, well));

            for (int i = 0; i < 10; i++) {
                assertThat(send(client, "ann")).containsExactly(WON);
            }

            assertThat(logged.list)
                    .anyMatch(line -> line.getThrowableProxy() != null
                            && line.getThrowableProxy().getMessage().contains("/internal/attempts with 500"));
            assertThat(logged.list).anyMatch(line -> line.getFormattedMessage().contains("CLOSED to OPEN"));
        }
    }

    @Test
    void whatAnInstanceWithoutRedisCannotDecideGoesToAnother() throws IOException {
        try (var cutOff = new StubService(any -> reply(STORED, RECOVERING));
                var well = new StubService(any -> reply(WON))) {
            SeckillClient client = new SeckillClient(StubService.upstreams(cutOff, well));

            assertThat(send(client, "ann", "bob")).containsExactly(STORED, WON);

            assertThat(well.asked).singleElement().asString().contains("bob").doesNotContain("ann");
        }
    }

    @Test
    void whenNoInstanceCanDecideTheBuyerIsToldSo() throws IOException {
        try (var only = new StubService(any -> reply(RECOVERING))) {
            assertThat(send(new SeckillClient(StubService.upstreams(only)), "ann"))
                    .containsExactly(RECOVERING);
            assertThat(only.asked).hasSize(2);
        }
    }

    private static Reply reply(Answer... answers) {
        return new Reply(200, StrictJson.MAPPER.writeValueAsString(answers));
    }

    private static List<Answer> send(SeckillClient client, String... buyers) {
        List<Attempt> attempts =
                Stream.of(buyers).map(buyer -> new Attempt(buyer, null)).toList();
        return client.send(new AttemptBatch("s1", attempts)).block(Duration.ofSeconds(30));
    }
}
