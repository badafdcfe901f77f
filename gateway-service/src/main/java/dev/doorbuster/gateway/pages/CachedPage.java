package dev.doorbuster.gateway.pages;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.util.AsciiString;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One public document as its service gave it, ready to be sent any number of times. */
public final class CachedPage {
    private static final AsciiString CACHE_CONTROL = AsciiString.cached("max-age=1, public");

    private final PageKey key;
    private final byte[] body;
    private final AsciiString etag;
    private final long askedNanos;
    private final long adminChanges;

    /** {@code adminChanges} is how many the gateway had passed on when it asked for the document. */
    CachedPage(PageKey key, byte[] body, String etag, long askedNanos, long adminChanges) {
        this.key = key;
        this.body = body;
        this.etag = AsciiString.cached(etag);
        this.askedNanos = askedNanos;
        this.adminChanges = adminChanges;
    }

    /** Sets the answer's headers, and returns its body; null stands for 304 Not Modified. */
    public byte @Nullable [] answer(@Nullable String ifNoneMatch, BiConsumer<CharSequence, CharSequence> setHeader) {
        setHeader.accept(HttpHeaderNames.CACHE_CONTROL, CACHE_CONTROL);
        setHeader.accept(HttpHeaderNames.ETAG, etag);
        long ageSeconds = TimeUnit.NANOSECONDS.toSeconds(ageNanos());
        if (ageSeconds > 0) {
            setHeader.accept(HttpHeaderNames.AGE, Long.toString(ageSeconds));
        }
        // The tag is in quotes, so this also finds it in a list, and marked as weak by a proxy that compresses.
        if (ifNoneMatch != null && ifNoneMatch.contains(etag)) {
            return null;
        }
        setHeader.accept(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
        setHeader.accept(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.length));
        return body;
    }

    PageKey key() {
        return key;
    }

    long ageNanos() {
        return System.nanoTime() - askedNanos;
    }

    long adminChanges() {
        return adminChanges;
    }

    int bytes() {
        return body.length;
    }
}
