package dev.doorbuster.gateway.storefront;

import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;

/** A file ready to be sent. It is compressed here, once, so that the API's answers pass through no compressor. */
final class SiteFile {
    private final MediaType type;
    private final byte[] plain;
    private final byte[] gzipped;
    private final String hash;

    SiteFile(Resource resource) throws IOException {
        type = MediaTypeFactory.getMediaType(resource).orElse(MediaType.APPLICATION_OCTET_STREAM);
        plain = resource.getContentAsByteArray();
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(compressed)) {
            gzip.write(plain);
        }
        gzipped = compressed.toByteArray();
        hash = Hashing.farmHashFingerprint64().hashBytes(plain).toString();
    }

    MediaType type() {
        return type;
    }

    boolean isPage() {
        return type.equalsTypeAndSubtype(MediaType.TEXT_HTML);
    }

    String hash() {
        return hash;
    }

    boolean shrinks() {
        return gzipped.length < plain.length;
    }

    byte[] bytes(boolean compressed) {
        return compressed ? gzipped : plain;
    }
}
