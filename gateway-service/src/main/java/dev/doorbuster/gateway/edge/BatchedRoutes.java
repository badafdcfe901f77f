package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.common.batch.StandingRoute;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.gateway.lanes.Lanes;
import dev.doorbuster.gateway.lanes.UnansweredReports;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Says which requests travel in batches, and puts them into their lanes. */
@Component
record BatchedRoutes(Lanes lanes, UnansweredReports reports) {
    private static final Pattern ORDER = Pattern.compile("/api/v1/orders/([a-z0-9-]{1,64})(/[a-z-]+)?");
    private static final Pattern CART_LINE = Pattern.compile("/api/v1/cart/items/" + Sku.SYNTAX);
    /** The most for headers and body together. It keeps a full batch within what a service accepts. */
    private static final int MAX_MEMBER_BYTES = 6 * 1024;

    private static final Mono<Answer> ALONE = Mono.just(RequestBatch.SEND_ALONE);

    /** Gives the request's answer, or {@link RequestBatch#SEND_ALONE} if it is to take its ordinary route. */
    Mono<Answer> ask(ClientCall call, String path, byte[] body) {
        if (path.endsWith("/me")) {
            return askStanding(call);
        }
        Matcher order = ORDER.matcher(path);
        boolean ofOrder = order.matches();
        String shape = ofOrder
                ? "{order}" + Objects.requireNonNullElse(order.group(2), "")
                : CART_LINE.matcher(path).matches() ? "{line}" : path;
        Kind kind = kindOf(call.method() + " " + shape, call.headers());
        if (kind == null) {
            return ALONE;
        }
        String orderId = ofOrder ? order.group(1) : "";
        if (kind == Kind.PAYMENT_REPORTS) {
            orderId = reportedOrder(body);
            call.whenAnswered(reports.add(Ids.saleOrCart(orderId)));
        }
        return ask(kind, call.method() + " " + path, orderId, call.headers(), body);
    }

    private Mono<Answer> askStanding(ClientCall call) {
        String route = call.method() + " " + call.request().uri();
        StandingRoute standing = StandingRoute.of(route);
        String token = call.authorization();
        return standing == null || token == null || token.length() > MAX_MEMBER_BYTES
                ? ALONE
                : lanes.ask(
                        Kind.STANDINGS,
                        standing.saleId(),
                        new RequestBatch.Member(route, "", Map.of(RequestBatch.Member.AUTHORIZATION, token), ""));
    }

    private static @Nullable Kind kindOf(String route, HttpHeaders headers) {
        return switch (route) {
            case "GET {order}" -> Kind.ORDER_READS;
            case "PUT {order}/shipping-address" -> ifPlainJson(Kind.ADDRESSES, headers);
            case "POST {order}/payments" -> Kind.PAYMENT_STARTS;
            case "POST {order}/cancel" -> Kind.CANCELLATIONS;
            case "POST /api/v1/webhooks/payments" -> Kind.PAYMENT_REPORTS;
            case "GET /api/v1/cart" -> Kind.CART_READS;
            // A batch may be sent twice, and only the ordinary route makes up a key for an addition that has none.
            case "POST /api/v1/cart/items" ->
                headers.contains(IdempotencyKey.HEADER) ? ifPlainJson(Kind.CART_EDITS, headers) : null;
            case "PATCH {line}" -> ifPlainJson(Kind.CART_EDITS, headers);
            case "DELETE {line}" -> Kind.CART_EDITS;
            case "POST /api/v1/cart/checkout" -> ifPlainJson(Kind.CHECKOUTS, headers);
            default -> null;
        };
    }

    /** A request with any other content type or charset takes the ordinary route, which checks it. */
    private static @Nullable Kind ifPlainJson(Kind kind, HttpHeaders headers) {
        String type = String.valueOf(headers.get(HttpHeaderNames.CONTENT_TYPE)).replace("; ", ";");
        return type.equalsIgnoreCase("application/json") || type.equalsIgnoreCase("application/json;charset=utf-8")
                ? kind
                : null;
    }

    private Mono<Answer> ask(Kind kind, String route, String orderId, HttpHeaders all, byte[] body) {
        Map<String, String> headers = new HashMap<>();
        int bytes = body.length + orderId.length();
        for (byte each : body) {
            // In the batch's JSON a control character takes six bytes, and any other at most two.
            bytes += each >= 0 && each < ' ' ? 2 : 0;
        }
        for (String name : RequestBatch.Member.HEADERS) {
            String value = all.get(name);
            if (value != null) {
                headers.put(name, value);
                bytes += value.length();
            }
        }
        return bytes > MAX_MEMBER_BYTES
                ? ALONE
                : lanes.ask(kind, RequestBatch.Member.of(route, orderId, headers, body));
    }

    /** The id only picks the lane. The order service checks the signature, and refuses a body that it cannot read. */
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
