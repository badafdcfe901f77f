package dev.doorbuster.common.runtime;

import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.problem.FaultLog;
import io.lettuce.core.RedisCommandTimeoutException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.util.concurrent.TimeUnit;

/**
 * Closes a connection on which Redis was asked something and has said nothing for 1.5 s. A frozen node then looks like
 * a dead one: commands fail at once, and Lettuce looks for its successor.
 *
 * <p>It counts ticks instead of reading a clock, so that a pause of this JVM, however long, is one tick. All of it runs
 * on the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write reports through its promise, and a close has nothing to report.
final class SilenceWatch extends ChannelDuplexHandler {
    private static final long TICK_MS = 250;
    private static final long MAX_TICKS = Timing.REDIS_SILENCE_MS / TICK_MS;
    private static final FaultLog faults = new FaultLog(SilenceWatch.class);

    private boolean ticking;
    private boolean asked;
    private int silentTicks;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        // TLS also writes empty buffers, which get no answer.
        asked |= message instanceof ByteBuf bytes && bytes.isReadable();
        tickIfAsked(context);
        context.write(message, promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        asked = false;
        silentTicks = 0;
        context.fireChannelRead(message);
    }

    /** The timer runs only while an answer is due, so an idle connection costs nothing. */
    private void tickIfAsked(ChannelHandlerContext context) {
        if (asked && !ticking && context.channel().isActive()) {
            ticking = true;
            context.executor().schedule(() -> tick(context), TICK_MS, TimeUnit.MILLISECONDS);
        }
    }

    private void tick(ChannelHandlerContext context) {
        ticking = false;
        // Lettuce stops reading while a reactive caller is behind. That time is not held against Redis.
        if (asked
                && context.channel().isActive()
                && context.channel().config().isAutoRead()
                && ++silentTicks == MAX_TICKS) {
            faults.warn(
                    "Dropping the connection to Redis at " + context.channel().remoteAddress(),
                    new RedisCommandTimeoutException("No answer for " + MAX_TICKS * TICK_MS + " ms"));
            context.close();
        }
        tickIfAsked(context);
    }
}
