package dev.doorbuster.gateway.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.gateway.cors.AllowedOrigins;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Runs the handlers on Netty's in-memory channel, whose clock the test moves. */
class ConnectionLimitsTest {
    private static final int MIB = 1 << 20;
    private static final String PURCHASE = head(14) + "{\"quantity\":1}";

    private final MemoryBudget connections = new MemoryBudget("connections", 4 * MIB);
    private final MemoryBudget largeBodies = new MemoryBudget("large bodies", 2 * MIB);
    private final MemoryBudget unreadAnswers = new MemoryBudget("answers", 2 * MIB);
    private final List<EmbeddedChannel> opened = new ArrayList<>();

    @AfterEach
    void everyByteComesBackWhenTheClientsHaveGone() {
        for (EmbeddedChannel channel : opened) {
            hangUp(channel);
            pass(channel, 5);
            channel.finishAndReleaseAll();
        }
        assertThat(List.of(connections.take(4 * MIB), largeBodies.take(2 * MIB), unreadAnswers.take(2 * MIB)))
                .containsOnly(true);
        assertThat(List.of(connections.take(1), largeBodies.take(1), unreadAnswers.take(1)))
                .containsOnly(false);
    }

    @Test
    void unfinishedBodiesBeyondTheBudgetGetA503AndOneLogLineAndPurchasesGoOn() {
        var logged = new ListAppender<ILoggingEvent>();
        logged.start();
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(MemoryBudget.class)).addAppender(logged);

        List<EmbeddedChannel> senders = connect(30, head(256_000) + "x".repeat(255_000));

        assertThat(senders).filteredOn(EmbeddedChannel::isOpen).hasSize(4);
        assertThat(sent(senders.get(29)))
                .startsWith("HTTP/1.1 503")
                .contains("OVERLOADED", "requestId", "Retry-After: 1");
        assertThat(logged.list).singleElement().matches(line -> line.getThrowableProxy() == null);
        assertThat(connect(100, PURCHASE)).allMatch(EmbeddedChannel::isOpen);
    }

    /** Thousands of connections can be read before the first one that was closed frees what it holds. */
    @Test
    void whatDoesNotFitIsNeverParsedOrPassedOn() {
        String unfinished = head(256_000) + "x".repeat(255_000);
        connect(4, unfinished);
        EmbeddedChannel refused = connect(1, "").get(0);

        refused.writeInbound(Unpooled.copiedBuffer(unfinished, UTF_8));

        assertThat(refused.inboundMessages()).isEmpty();
        assertThat(sent(refused)).startsWith("HTTP/1.1 503").containsIgnoringCase("connection: close");
    }

    @Test
    void aBodyCountsUntilItIsAnswered() {
        String whole = head(255_000) + "x".repeat(255_000);
        List<EmbeddedChannel> waiting = connect(4, whole);
        assertThat(connect(1, whole)).noneMatch(EmbeddedChannel::isOpen);

        answer(waiting.get(0));

        assertThat(connect(1, whole)).allMatch(EmbeddedChannel::isOpen);
    }

    @Test
    void aRequestWhoseClientHasGoneCountsForAsLongAsItCanBeQueued() {
        EmbeddedChannel channel =
                connect(1, head(255_000) + "x".repeat(255_000)).get(0);
        hangUp(channel);

        pass(channel, 4);

        assertThat(largeBodies.take(2 * MIB)).isFalse();
    }

    @Test
    void unfinishedHeadersCountByTheirSizeAndByTheirNumber() {
        assertThat(connect(200, "GET / HTTP/1.1\r\nCookie: " + "x".repeat(14_000)))
                .filteredOn(EmbeddedChannel::isOpen)
                .hasSizeBetween(50, 100);
        assertThat(connect(20, "GET / HTTP/1.1\r\n" + "a:b\r\n".repeat(2000)))
                .filteredOn(EmbeddedChannel::isOpen)
                .hasSizeLessThan(5);
    }

    @Test
    void newConnectionsAreRefusedWhileOpenOnesCanStillBuy() {
        List<EmbeddedChannel> idle = connect(1000, "");

        assertThat(idle).filteredOn(EmbeddedChannel::isOpen).hasSize(768);
        assertThat(sent(idle.get(999))).startsWith("HTTP/1.1 503");
        idle.subList(0, 100).forEach(channel -> receive(channel, PURCHASE));
        assertThat(idle.subList(0, 100)).allMatch(EmbeddedChannel::isOpen);
    }

    @Test
    void aConnectionThatAlwaysHasARequestWaitingDoesNotAddUp() {
        EmbeddedChannel channel = connect(1, PURCHASE).get(0);
        for (int i = 0; i < 1000; i++) {
            receive(channel, head(5000) + "x".repeat(5000));
            answer(channel);
        }
        assertThat(channel.isOpen()).isTrue();
    }

    @Test
    void aConnectionWhoseBodyNeverEndsIsClosedWithoutAnAnswer() {
        EmbeddedChannel slow = connect(1, head(2) + "{").get(0);
        EmbeddedChannel inTime = connect(1, head(2) + "{").get(0);

        pass(slow, 9);
        assertThat(slow.isOpen()).isTrue();
        pass(slow, 1);
        receive(inTime, "}");
        pass(inTime, 60);

        assertThat(slow.isOpen()).isFalse();
        assertThat(sent(slow)).isEmpty();
        assertThat(inTime.isOpen()).isTrue();
    }

    @Test
    void anUploadIsNotCountedAndHasFiveMinutes() {
        EmbeddedChannel channel = connect(1, head(64 * MIB)).get(0);
        ConnectionLimits.proxying(channel, true);
        channel.runPendingTasks();

        receive(channel, "x".repeat(8 * MIB));
        pass(channel, 299);
        assertThat(channel.isOpen()).isTrue();
        pass(channel, 1);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void largeAnswersThatNobodyReadsAreLimitedInSizeAndTime() {
        List<EmbeddedChannel> readers = connect(3, "GET / HTTP/1.1\r\n\r\n");
        // What is not flushed stays in the channel, as if the client did not read it.
        readers.forEach(channel -> {
            var unused = channel.write(AnswerHeaders.responseOf(new Answer(200, "x".repeat(900_000), 0), null));
        });
        assertThat(readers).map(EmbeddedChannel::isOpen).containsExactly(true, true, false);

        readers.get(0).flush();
        readers.forEach(channel -> pass(channel, 60));

        assertThat(readers).map(EmbeddedChannel::isOpen).containsExactly(true, false, false);
    }

    private List<EmbeddedChannel> connect(int count, String text) {
        List<EmbeddedChannel> channels = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ConnectionLimits limits = new ConnectionLimits(connections, largeBodies);
            EmbeddedChannel channel = new EmbeddedChannel(
                    new UnreadAnswers(unreadAnswers),
                    limits.byteCounter(),
                    new HttpServerCodec(4096, 14 * 1024, 8192),
                    new AnswerHeaders(new AllowedOrigins(Set.of())),
                    limits);
            channel.freezeTime();
            if (channel.isOpen() && !text.isEmpty()) {
                receive(channel, text);
            }
            channels.add(channel);
        }
        opened.addAll(channels);
        return channels;
    }

    private static String head(int bodyBytes) {
        return "POST /api/v1/webhooks/payments HTTP/1.1\r\nContent-Length: " + bodyBytes + "\r\n\r\n";
    }

    private static void receive(EmbeddedChannel channel, String text) {
        channel.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
        channel.inboundMessages().forEach(ReferenceCountUtil::release);
        channel.inboundMessages().clear();
    }

    private static void answer(EmbeddedChannel channel) {
        channel.writeOutbound(AnswerHeaders.responseOf(new Answer(200, "{}", 0), null));
    }

    /** The channel's own close() would also cancel its timers. */
    private static void hangUp(EmbeddedChannel channel) {
        var unused = channel.pipeline().close();
        channel.runPendingTasks();
    }

    private static String sent(EmbeddedChannel channel) {
        return channel.outboundMessages().stream()
                .map(part -> ((ByteBuf) part).toString(UTF_8))
                .collect(Collectors.joining());
    }

    private static void pass(EmbeddedChannel channel, int seconds) {
        channel.advanceTimeBy(seconds, TimeUnit.SECONDS);
        channel.runPendingTasks();
    }
}
