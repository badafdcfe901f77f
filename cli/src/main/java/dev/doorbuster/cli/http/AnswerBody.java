package dev.doorbuster.cli.http;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.nio.entity.AbstractBinAsyncEntityConsumer;
import org.jspecify.annotations.Nullable;

/** Copies the body of an answer to a stream as it arrives, and fails if it grows too long. */
final class AnswerBody extends AbstractBinAsyncEntityConsumer<OutputStream> {
    private final OutputStream out;
    private final long maxBytes;
    private long bytes;

    AnswerBody(OutputStream out, long maxBytes) {
        this.out = out;
        this.maxBytes = maxBytes;
    }

    @Override
    protected void data(ByteBuffer part, boolean last) throws IOException {
        byte[] copy = new byte[part.remaining()];
        part.get(copy);
        bytes += copy.length;
        if (bytes > maxBytes) {
            throw new IOException("the answer is longer than " + maxBytes + " bytes");
        }
        out.write(copy);
    }

    @Override
    protected int capacityIncrement() {
        return Integer.MAX_VALUE;
    }

    @Override
    protected OutputStream generateContent() {
        return out;
    }

    @Override
    protected void streamStart(@Nullable ContentType type) {}

    @Override
    public void releaseResources() {}
}
