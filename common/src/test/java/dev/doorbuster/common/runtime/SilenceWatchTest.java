package dev.doorbuster.common.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SilenceWatchTest {
    private final EmbeddedChannel channel = new EmbeddedChannel(new SilenceWatch());

    @BeforeEach
    void takeOverTheClock() {
        channel.freezeTime();
    }

    @Test
    void anUnansweredConnectionIsClosedAfterOneAndAHalfSecondsHoweverOftenItIsAsked() {
        for (int quarter = 0; quarter < 6; quarter++) {
            assertThat(channel.isOpen()).isTrue();
            channel.writeOutbound(bytes());
            pass(250);
        }
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aConnectionThatWasAnsweredMayIdle() {
        channel.writeOutbound(bytes());
        channel.writeInbound(bytes());
        channel.writeOutbound(Unpooled.EMPTY_BUFFER);

        for (int second = 0; second < 60; second++) {
            pass(1000);
        }
        assertThat(channel.runScheduledPendingTasks()).as("no timer is left").isEqualTo(-1);

        assertThat(channel.isOpen()).isTrue();
    }

    @Test
    void aPauseOfThisJvmIsNotHeldAgainstRedis() {
        channel.writeOutbound(bytes());

        pass(60_000);

        assertThat(channel.isOpen()).isTrue();
    }

    private void pass(long millis) {
        channel.advanceTimeBy(millis, TimeUnit.MILLISECONDS);
        channel.runPendingTasks();
    }

    private static ByteBuf bytes() {
        return Unpooled.wrappedBuffer(new byte[1]);
    }
}
