package dev.doorbuster.gateway.edge;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection whose request body is not whole in time. The timer is set only when a body does not come with its
 * headers, which is rare. Reactor Netty's own sets one for every request, and keeps those that are answered early in
 * memory until it is due.
 */
final class SlowBodies extends ChannelInboundHandlerAdapter {
    private static final long LIMIT_SECONDS = 10;

    private boolean midRequest;
    private @Nullable ScheduledFuture<?> timer;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        midRequest = !(message instanceof LastHttpContent);
        if (!midRequest && timer != null) {
            timer.cancel(false);
            timer = null;
        }
        context.fireChannelRead(message);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public void channelReadComplete(ChannelHandlerContext context) {
        if (midRequest && timer == null) {
            Runnable close = context::close;
            timer = context.executor().schedule(close, LIMIT_SECONDS, TimeUnit.SECONDS);
        }
        context.fireChannelReadComplete();
    }
}
