package dev.doorbuster.common.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Concurrent requests of one kind. The reply has one line for each, in the same order: {@code <status> <Retry-After>
 * <JSON>}, or an empty line where the gateway is to send that request again by its ordinary route.
 */
public record RequestBatch(List<Member> members) {
    /** A batch is posted to this path plus the name of its kind. */
    public static final String PATH = "/internal/batches/";

    public static final int MAX_MEMBERS = AttemptBatch.MAX_ATTEMPTS;

    /** The answer that an empty line means: send this request by its ordinary route. */
    public static final Answer SEND_ALONE = new Answer(0, "", 0);

    public RequestBatch {
        if (members == null || members.size() > MAX_MEMBERS || members.stream().anyMatch(Objects::isNull)) {
            throw Problem.invalid("A batch needs at most " + MAX_MEMBERS + " members.")
                    .raise();
        }
    }

    public enum Kind {
        ORDER_READS(Traffic.WATCHING),
        ADDRESSES(Traffic.BUYING),
        PAYMENT_STARTS(Traffic.BUYING),
        CANCELLATIONS(Traffic.BUYING),
        PAYMENT_REPORTS(Traffic.PAYING),
        CART_READS(Traffic.WATCHING),
        CART_EDITS(Traffic.BUYING),
        CHECKOUTS(Traffic.BUYING),
        /** Buyers ask what their part in one sale is. */
        STANDINGS(Traffic.WATCHING);

        private final Traffic traffic;

        Kind(Traffic traffic) {
            this.traffic = traffic;
        }

        public Traffic traffic() {
            return traffic;
        }
    }

    /**
     * One request. The service checks its token or signature itself, as it does on the ordinary route.
     *
     * @param route its method and path, such as {@code PATCH /api/v1/cart/items/MUG}
     * @param orderId the order that it is about, or empty
     * @param headers those of {@link #HEADERS} that it has
     * @param body one character for each byte, so that a signed body arrives unchanged
     */
    public record Member(String route, String orderId, Map<String, String> headers, String body) {
        public static final String AUTHORIZATION = "Authorization";
        private static final String ACCEPT_LANGUAGE = "Accept-Language";
        public static final List<String> HEADERS = List.of(
                AUTHORIZATION,
                ACCEPT_LANGUAGE,
                IdempotencyKey.HEADER,
                "If-Match",
                "webhook-id",
                "webhook-timestamp",
                "webhook-signature");

        public Member {
            if (route == null || orderId == null || headers == null || body == null) {
                throw Problem.invalid("A member of a batch needs route, orderId, headers and body.")
                        .raise();
            }
        }

        public static Member of(String route, String orderId, Map<String, String> headers, byte[] body) {
            return new Member(route, orderId, headers, new String(body, ISO_8859_1));
        }

        public @Nullable String authorization() {
            return headers.get(AUTHORIZATION);
        }

        public @Nullable String acceptLanguage() {
            return headers.get(ACCEPT_LANGUAGE);
        }

        public IdempotencyKey key() {
            return IdempotencyKey.fromHeader(headers.get(IdempotencyKey.HEADER));
        }

        public byte[] bodyBytes() {
            return body.getBytes(ISO_8859_1);
        }
    }

    public static byte[] writeReply(List<Answer> answers) {
        StringBuilder lines = new StringBuilder(
                answers.stream().mapToInt(answer -> answer.json().length() + 10).sum());
        for (Answer answer : answers) {
            if (!answer.equals(SEND_ALONE)) {
                lines.append(answer.status())
                        .append(' ')
                        .append(answer.retryAfterSeconds())
                        .append(' ')
                        .append(answer.json());
            }
            lines.append('\n');
        }
        return lines.toString().getBytes(UTF_8);
    }

    public static List<Answer> readReply(byte[] reply) {
        String lines = new String(reply, UTF_8);
        List<Answer> answers = new ArrayList<>();
        for (int start = 0, end; (end = lines.indexOf('\n', start)) >= 0; start = end + 1) {
            answers.add(start == end ? SEND_ALONE : readLine(lines, start, end));
        }
        return answers;
    }

    private static Answer readLine(String lines, int start, int end) {
        int afterStatus = lines.indexOf(' ', start);
        int afterRetry = lines.indexOf(' ', afterStatus + 1);
        return new Answer(
                Integer.parseInt(lines, start, afterStatus, 10),
                lines.substring(afterRetry + 1, end),
                Integer.parseInt(lines, afterStatus + 1, afterRetry, 10));
    }
}
