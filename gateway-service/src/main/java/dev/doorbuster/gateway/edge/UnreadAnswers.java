package dev.doorbuster.gateway.edge;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A large answer waits in direct memory until the client reads it. This limits how many may wait, and for how long. */
@SuppressWarnings("FutureReturnValueIgnored") // The promise carries the outcome.
final class UnreadAnswers extends ChannelOutboundHandlerAdapter {
    /** A socket takes this much at once. */
    private static final int SMALL_BYTES = 16 * 1024;

    private static final int READ_SECONDS = 60;

    private final MemoryBudget budget;

    UnreadAnswers(MemoryBudget budget) {
        this.budget = budget;
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        int bytes = message instanceof ByteBuf answer ? answer.readableBytes() : 0;
        if (bytes <= SMALL_BYTES) {
            context.write(message, promise);
        } else if (budget.take(bytes)) {
            Runnable close = context::close;
            Future<?> timer = context.executor().schedule(close, READ_SECONDS, TimeUnit.SECONDS);
            context.write(message, promise.unvoid()).addListener(written -> {
                timer.cancel(false);
                budget.take(-bytes);
            });
        } else {
            // On a closed channel, Netty releases the message and fails the promise.
            context.close();
            context.write(message, promise);
        }
    }
}
