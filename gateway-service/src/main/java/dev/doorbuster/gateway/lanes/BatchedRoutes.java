package dev.doorbuster.gateway.lanes;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.common.request.Ids;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Says which requests travel in batches, and puts them into their lanes. */
@Component
public class BatchedRoutes {
    private static final Pattern ORDER = Pattern.compile("/api/v1/orders/([a-z0-9-]{1,64})(/[a-z-]+)?");
    /** Of headers and body together. It keeps a full batch within what a service accepts, and a full lane within the heap. */
    private static final int MAX_MEMBER_BYTES = 6 * 1024;

    private static final Mono<Answer> ALONE = Mono.just(RequestBatch.SEND_ALONE);

    private final Lanes lanes;
    private final UnansweredReports reports;

    BatchedRoutes(Lanes lanes, UnansweredReports reports) {
        this.lanes = lanes;
        this.reports = reports;
    }

    /** Hands {@code reply} the request's answer, or {@link RequestBatch#SEND_ALONE} if it is to take its ordinary route. */
    public Mono<Void> answer(ServerHttpRequest request, byte[] body, Function<Answer, Mono<Void>> reply) {
        String path = request.getURI().getRawPath();
        Matcher order = ORDER.matcher(path);
        boolean ofOrder = order.matches();
        String route = ofOrder ? "{order}" + Objects.requireNonNullElse(order.group(2), "") : path;
        Kind kind = switch (request.getMethod().name() + " " + route) {
            case "GET {order}" -> Kind.ORDER_READS;
            case "PUT {order}/shipping-address" -> Kind.ADDRESSES;
            case "POST {order}/payments" -> Kind.PAYMENT_STARTS;
            case "POST {order}/cancel" -> Kind.CANCELLATIONS;
            case "POST /api/v1/webhooks/payments" -> Kind.PAYMENT_REPORTS;
            case "GET /api/v1/cart" -> Kind.CART_READS;
            case "POST /api/v1/cart/checkout" -> Kind.CHECKOUTS;
            default -> null;
        };
        if (kind == null) {
            return reply.apply(RequestBatch.SEND_ALONE);
        }
        String orderId = ofOrder ? order.group(1) : kind == Kind.PAYMENT_REPORTS ? reportedOrder(body) : "";
        Mono<Void> answered = ask(kind, orderId, request.getHeaders(), body).flatMap(reply);
        return kind == Kind.PAYMENT_REPORTS ? reports.track(Ids.saleOrCart(orderId), answered) : answered;
    }

    private Mono<Answer> ask(Kind kind, String orderId, HttpHeaders all, byte[] body) {
        Map<String, String> headers = new HashMap<>();
        int bytes = body.length + orderId.length();
        for (String name : RequestBatch.Member.HEADERS) {
            String value = all.getFirst(name);
            if (value != null) {
                headers.put(name, value);
                bytes += value.length();
            }
        }
        boolean needsJson = kind == Kind.ADDRESSES || kind == Kind.CHECKOUTS;
        return bytes > MAX_MEMBER_BYTES || (needsJson && !isPlainJson(all.getFirst(HttpHeaders.CONTENT_TYPE)))
                ? ALONE
                : lanes.ask(kind, RequestBatch.Member.of(orderId, headers, body));
    }

    /** The ordinary route judges every other type and charset. */
    private static boolean isPlainJson(@Nullable String contentType) {
        return contentType != null
                && (contentType.equalsIgnoreCase("application/json")
                        || contentType.replace(" ", "").equalsIgnoreCase("application/json;charset=utf-8"));
    }

    /** It only picks the lane. The order service checks the signature, and refuses a body that it cannot read. */
    private static String reportedOrder(byte[] body) {
        try {
            return JsonMapper.shared()
                    .readTree(body)
                    .path("data")
                    .path("orderId")
                    .stringValue("");
        } catch (JacksonException unreadable) {
            return "";
        }
    }
}
