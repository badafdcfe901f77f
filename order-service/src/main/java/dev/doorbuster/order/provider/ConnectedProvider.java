package dev.doorbuster.order.provider;

import java.time.Duration;
import java.time.Instant;
import org.springframework.http.ResponseEntity;

/**
 * A provider whose API Doorbuster calls with the shop's keys. Each call is one HTTP request, is never retried here, and
 * throws {@link ProviderException} if it fails. Callers go through {@link ProviderCalls}, which keeps to the rate limit.
 */
public interface ConnectedProvider extends PaymentProvider {
    PaymentMethod method();

    /** How many calls all instances together may make in a second. */
    int callsPerSecond();

    /** Whether it can charge in this currency, which is an ISO 4217 code. */
    boolean takes(String currency);

    /** False if {@link #start} only signs a URL, and so need not wait for its turn. */
    default boolean callsToStart() {
        return true;
    }

    /** The deadline nearest to {@code payBy} that the provider accepts for a payment that is started about now. */
    Instant deadline(Instant payBy, Instant now);

    /** The time nearest to {@code wanted} that is at least {@code shortest} and at most {@code longest} from now. */
    static Instant within(Instant wanted, Instant now, Duration shortest, Duration longest) {
        Instant earliest = now.plus(shortest);
        Instant latest = now.plus(longest);
        return wanted.isBefore(earliest) ? earliest : wanted.isAfter(latest) ? latest : wanted;
    }

    /** True if nobody has paid and nobody can any more. False if only a {@link #query} can tell how it stands. */
    boolean close(StartedPayment payment);

    Report.OfPayment query(StartedPayment payment);

    /** The same refund may be sent again, and is then paid only once. */
    Report.OfRefund refund(ProviderRefund refund);

    /** Also finds a refund whose answer was lost, and which therefore has no reference. */
    Report.OfRefund query(ProviderRefund refund);

    /** For this long after a refund, a query may not show it yet, and the payment's next refund may be refused. */
    default Duration refundDelay() {
        return Duration.ZERO;
    }

    /** The answer that makes the provider stop repeating a notice. */
    ResponseEntity<String> acknowledgement();
}
