package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.gateway.cors.AllowedOrigins;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Puts the request's id and the CORS headers on every answer of one connection, whichever layer gave it. Netty refuses
 * a request that it cannot parse with an empty answer, so this also gives those a problem document. A handler that is
 * about to close the connection may write a bare {@link Answer}.
 */
final class AnswerHeaders extends ChannelDuplexHandler {
    static final AsciiString REQUEST_ID = AsciiString.cached(RequestId.HEADER);
    static final Answer MALFORMED = Answer.of(Problem.invalid("The request line, URL or headers are malformed."));

    private static final Map<Integer, Answer> PROBLEMS = Map.of(
            400, MALFORMED,
            414, Answer.of(Problem.ofStatus(414, "The request line may have at most 4096 bytes.")),
            431, Answer.of(Problem.ofStatus(431, "The headers may have at most 14 KiB.")));

    private record Asked(String id, @Nullable String origin) {}

    private final AllowedOrigins origins;

    /** A client may send several requests before the first is answered. */
    private final Queue<Asked> unanswered = new ArrayDeque<>(1);

    AnswerHeaders(AllowedOrigins origins) {
        this.origins = origins;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            String id = RequestId.keptOrNew(request.headers().get(REQUEST_ID));
            request.headers().set(REQUEST_ID, id);
            unanswered.add(new Asked(id, request.headers().get(HttpHeaderNames.ORIGIN)));
        }
        context.fireChannelRead(message);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The promise carries the outcome.
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        // A 100 Continue is not yet the answer.
        if (message instanceof Answer
                || (message instanceof HttpResponse response
                        && response.status().code() >= 200)) {
            Asked asked = unanswered.isEmpty() ? new Asked(RequestId.keptOrNew(null), null) : unanswered.remove();
            HttpResponse complete = withProblem(message, asked.id());
            complete.headers().set(REQUEST_ID, asked.id());
            origins.addHeaders(asked.origin(), complete.headers());
            context.write(complete, promise);
        } else {
            context.write(message, promise);
        }
    }

    private static HttpResponse withProblem(Object message, String requestId) {
        if (message instanceof Answer last) {
            FullHttpResponse closing = responseOf(last, requestId);
            HttpUtil.setKeepAlive(closing, false);
            return closing;
        }
        HttpResponse response = (HttpResponse) message;
        if (!(response instanceof FullHttpResponse empty) || empty.headers().contains(HttpHeaderNames.CONTENT_TYPE)) {
            return response;
        }
        Answer problem = PROBLEMS.get(empty.status().code());
        if (problem == null) {
            return response;
        }
        FullHttpResponse full = responseOf(problem, requestId);
        HttpUtil.setKeepAlive(full, HttpUtil.isKeepAlive(empty));
        empty.release();
        return full;
    }

    static FullHttpResponse responseOf(Answer answer, @Nullable String requestId) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(answer.status()),
                Unpooled.wrappedBuffer(answer.body(requestId)));
        answer.headers(response.headers()::set);
        HttpUtil.setContentLength(response, response.content().readableBytes());
        return response;
    }
}
