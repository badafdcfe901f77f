package dev.doorbuster.common.ledger;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Invisible;
import dev.doorbuster.common.request.StrictJson;
import java.text.Normalizer;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parcel in which an order is on its way.
 *
 * @param shippedAt when the order's first shipment was recorded; the ledger sets it, whatever a request says
 */
public record Shipment(
        String carrier,
        String trackingNumber,
        @Nullable String trackingUrl,
        @Nullable Instant shippedAt) {
    private static final int MAX_TEXT = 100;
    private static final int MAX_URL = 2048;

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern URL = Pattern.compile("(?i)https?://(?![/?#\\\\])[^\\p{Z}\\p{C}]+");

    /** Null until the order is shipped. */
    public static @Nullable Shipment of(Order order) {
        return order.shipment() == null ? null : StrictJson.MAPPER.readValue(order.shipment(), Shipment.class);
    }

    /** Takes what a person has entered, without its outer blanks. It raises a 400 that names the field at fault. */
    public static Shipment entered(
            @Nullable String carrier, @Nullable String trackingNumber, @Nullable String trackingUrl) {
        return new Shipment(
                text("carrier", carrier, MAX_TEXT),
                text("trackingNumber", trackingNumber, MAX_TEXT),
                trackingUrl == null ? null : url(trackingUrl),
                null);
    }

    Shipment at(@Nullable Instant time) {
        return new Shipment(carrier, trackingNumber, trackingUrl, time);
    }

    /** The buyer's page shows it as a link, so no other scheme may pass. */
    private static String url(String entered) {
        String url = text("trackingUrl", entered, MAX_URL);
        require(URL.matcher(url).matches(), "trackingUrl must be an http(s) URL, without spaces");
        return url;
    }

    private static String text(String field, @Nullable String entered, int maxLength) {
        require(entered == null || entered.length() <= maxLength, field + " may have " + maxLength + " characters");
        // A Mac writes "é" as two characters, which must not pass for a correction.
        String text = Normalizer.normalize(entered == null ? "" : Invisible.strip(entered), Normalizer.Form.NFC);
        require(!text.isEmpty(), field + " must not be blank");
        require(!CONTROL.matcher(text).find(), field + " must be one line, without control characters");
        return text;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw Problem.invalid(otherwise).raise();
        }
    }
}
