package dev.doorbuster.cli.rehearsal.traffic;

import java.io.InterruptedIOException;
import java.util.function.Consumer;
import org.apache.hc.core5.http.nio.command.RequestExecutionCommand;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One keep-alive connection with at most one request under way. It opens when needed, and again after a break. */
final class Connection {

    private final Network network;
    private volatile @Nullable IOSession kept;

    Connection(Network network) {
        this.network = network;
    }

    /** Gives exactly one reply, usually on the network's thread. */
    void exchange(Call call, Consumer<Reply> onReply) {
        IOSession session = kept;
        kept = null;
        if (session != null && session.isOpen()) {
            send(session, call, onReply, call.step() == Step.PAGE);
        } else {
            network.connect(opened -> send(opened, call, onReply, false), cause -> onReply.accept(Reply.none(cause)));
        }
    }

    /**
     * A server may close an idle connection just as a request sets out. A browser then sends it again on a new
     * connection and its page notices nothing, so with {@code mayResend} this does the same.
     */
    private void send(IOSession session, Call call, Consumer<Reply> onReply, boolean mayResend) {
        var transfer = new Transfer(
                network.gateway(),
                call,
                (reply, keepAlive) -> {
                    if (keepAlive) {
                        session.setSocketTimeout(Timeout.DISABLED);
                        kept = session;
                    }
                    onReply.accept(reply);
                },
                cause -> {
                    session.close(CloseMode.IMMEDIATE);
                    if (mayResend && !(cause instanceof InterruptedIOException)) {
                        exchange(call, onReply);
                    } else {
                        onReply.accept(Reply.none(cause));
                    }
                });
        session.setSocketTimeout(Network.TIMEOUT);
        session.enqueue(new RequestExecutionCommand(transfer, HttpCoreContext.create()), Command.Priority.NORMAL);
    }
}
