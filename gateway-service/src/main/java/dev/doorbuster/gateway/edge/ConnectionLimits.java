package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Limits the memory and the time that one connection's requests may take. A connection that does not fit into the
 * budgets gets a 503 and is closed. Large bodies have their own budget, so that they cannot crowd out purchases.
 *
 * <p>A small request is judged when its read ends. If it was answered during the read, as a sold-out one is, it touches
 * neither a shared counter nor a timer. Everything here runs on the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if writing or closing fails.
final class ConnectionLimits extends ChannelDuplexHandler {
    // Estimates of the heap that Netty's and Spring's objects take.
    private static final int PER_CONNECTION_BYTES = 4096;
    private static final int PER_REQUEST_BYTES = 3072;
    private static final int PER_HEADER_BYTES = 128;
    private static final int PER_PROXIED_REQUEST_BYTES = 16 * 1024;

    /** The longest request line and headers. What a request has beyond this size counts as a large body. */
    private static final int HEAD_BYTES = 18 * 1024;

    private static final int SMALL_BYTES = 4096;
    private static final int BODY_SECONDS = 10;
    private static final int UPLOAD_SECONDS = 300;

    /** How long a request can stay in the queue for its batch after its client has gone. */
    private static final int QUEUED_SECONDS = 5;

    private static final Answer NO_MEMORY =
            Answer.of(Problem.overloaded("The gateway has no memory left for this request. Try again in a moment."));

    private final MemoryBudget connections;
    private final MemoryBudget largeBodies;
    private long takenForConnection;
    private long takenForBody;

    // Of the requests that have no answer yet.
    private int requests;
    private long bytes;
    private long lines;
    private boolean proxied;
    private boolean uploading;

    /** Netty's parser keeps a buffer of the longest line for as long as the connection lasts. */
    private long longestHeadBytes;

    private boolean inBody;
    private @Nullable Future<?> bodyTimer;

    ConnectionLimits(MemoryBudget connections, MemoryBudget largeBodies) {
        this.connections = connections;
        this.largeBodies = largeBodies;
    }

    /** Counts the current request as proxied. An upload is not kept in memory, and has more time than other bodies. */
    static void proxying(Channel channel, boolean upload) {
        channel.eventLoop().execute(() -> {
            ChannelHandlerContext context = channel.pipeline().context(ConnectionLimits.class);
            if (context != null && context.handler() instanceof ConnectionLimits limits && limits.requests > 0) {
                limits.proxied = true;
                limits.uploading = upload;
                if (upload) {
                    limits.stopBodyTimer();
                }
                limits.enforce(context);
            }
        });
    }

    /** Goes in front of the HTTP codec, where it also sees headers that are not yet complete. */
    ChannelInboundHandlerAdapter byteCounter() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object message) {
                boolean discarded = inBody && requests == 0;
                if (message instanceof ByteBuf received && !discarded && !uploading) {
                    count(received);
                    // Closing frees nothing until the event loop has read all other ready connections. So the bytes of
                    // a large request are judged before they are parsed or copied.
                    if (bytes + lines * PER_HEADER_BYTES > SMALL_BYTES && !takeMemory(context)) {
                        received.release();
                        refuse(context.pipeline().context(ConnectionLimits.this));
                        return;
                    }
                }
                context.fireChannelRead(message);
            }
        };
    }

    private void count(ByteBuf received) {
        int end = inBody ? 0 : received.readerIndex() + Math.min(received.readableBytes(), HEAD_BYTES);
        for (int at = received.readerIndex(); at < end && (at = received.indexOf(at, end, (byte) '\n')) >= 0; at++) {
            lines++;
        }
        bytes += received.readableBytes();
        longestHeadBytes = Math.max(longestHeadBytes, Math.min(bytes, HEAD_BYTES));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.fireChannelActive();
        if (connections.takeForNewConnection(PER_CONNECTION_BYTES)) {
            takenForConnection = PER_CONNECTION_BYTES;
        } else {
            refuse(context);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest) {
            requests++;
        }
        inBody = !(message instanceof LastHttpContent);
        if (!inBody) {
            stopBodyTimer();
        }
        context.fireChannelRead(message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        enforce(context);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        boolean interim =
                message instanceof HttpResponse response && response.status().code() < 200;
        boolean ends = message instanceof LastHttpContent && !interim && requests > 0;
        context.write(message, promise);
        if (ends) {
            // If the client has sent several requests at once, each is taken to be of the same size.
            bytes -= bytes / requests;
            lines -= lines / requests;
            requests--;
            proxied = false;
            uploading = false;
            takeMemory(context);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopBodyTimer();
        Runnable giveBack = () -> {
            connections.take(-takenForConnection);
            largeBodies.take(-takenForBody);
        };
        context.executor().schedule(giveBack, requests > 0 && !inBody ? QUEUED_SECONDS : 0, TimeUnit.SECONDS);
        context.fireChannelInactive();
    }

    private void enforce(ChannelHandlerContext context) {
        if (!takeMemory(context)) {
            refuse(context);
        } else if (inBody && bodyTimer == null && context.channel().isActive()) {
            Runnable close = context::close;
            bodyTimer = context.executor().schedule(close, uploading ? UPLOAD_SECONDS : BODY_SECONDS, TimeUnit.SECONDS);
        }
    }

    /** Brings what is taken from the budgets up to date. Bytes count twice: as they are read, and as they are sent on. */
    private boolean takeMemory(ChannelHandlerContext context) {
        if (!context.channel().isActive()) {
            return true;
        }
        long forBody = 2 * Math.max(0, bytes - HEAD_BYTES);
        if (!largeBodies.take(forBody - takenForBody)) {
            return false;
        }
        takenForBody = forBody;
        long forConnection = PER_CONNECTION_BYTES
                + longestHeadBytes
                + (long) requests * PER_REQUEST_BYTES
                + lines * PER_HEADER_BYTES
                + 2 * Math.min(bytes, HEAD_BYTES)
                + (proxied ? PER_PROXIED_REQUEST_BYTES : 0);
        if (!connections.take(forConnection - takenForConnection)) {
            return false;
        }
        takenForConnection = forConnection;
        return true;
    }

    private void refuse(ChannelHandlerContext context) {
        context.writeAndFlush(NO_MEMORY);
        context.close();
    }

    private void stopBodyTimer() {
        if (bodyTimer != null) {
            bodyTimer.cancel(false);
            bodyTimer = null;
        }
    }
}
