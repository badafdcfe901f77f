package dev.doorbuster.gateway.pictures;

import dev.doorbuster.common.branding.PictureUrls;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** One size of a picture, ready to be sent any number of times. */
public final class CachedPicture implements PictureCache.Fetched {
    private final byte[] content;
    private final String type;
    private final String etag;

    CachedPicture(byte[] content, String type, String etag) {
        this.content = content;
        this.type = type;
        this.etag = etag;
    }

    /** Sets the answer's headers, and returns its body; null stands for 304 Not Modified. */
    public byte @Nullable [] answer(@Nullable String ifNoneMatch, HttpHeaders headers) {
        headers.set(HttpHeaderNames.CACHE_CONTROL, PictureUrls.CACHE_CONTROL).set(HttpHeaderNames.ETAG, etag);
        if (ifNoneMatch != null && ifNoneMatch.contains(etag)) {
            return null;
        }
        headers.set(HttpHeaderNames.CONTENT_TYPE, type)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, content.length)
                .set("X-Content-Type-Options", "nosniff");
        return content;
    }

    int bytes() {
        return content.length;
    }
}
