package dev.doorbuster.inventory.picture;

import com.sun.management.ThreadMXBean;
import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Gives a file to a reader, and stops once the reader takes too much memory without producing any pixels. For example, a
 * WebP of 160 KB and two pixels can ask for 350 MB of decoding tables, and its header does not show that.
 *
 * <p>It does not tell its length. If it did, the readers would refuse a plain logo as too well compressed.
 */
final class LimitedInput extends MemoryCacheImageInputStream {
    private static final long MAX_ALLOCATED_BYTES = 100 << 20;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private long allocatedAtLastProgress = THREADS.getCurrentThreadAllocatedBytes();

    /** Use it on the thread that creates it. Java does not count what a virtual thread allocates. */
    LimitedInput(byte[] file) {
        super(new ByteArrayInputStream(file));
    }

    /** Garbage counts as allocated too, so the count starts again whenever the reader reports further pixels. */
    void giveTo(ImageReader reader) {
        reader.setInput(this, false, true);
        reader.addIIOReadProgressListener(new ProgressListenerBase() {
            @Override
            public void imageProgress(ImageReader source, float percentageDone) {
                allocatedAtLastProgress = THREADS.getCurrentThreadAllocatedBytes();
            }
        });
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (THREADS.getCurrentThreadAllocatedBytes() - allocatedAtLastProgress > MAX_ALLOCATED_BYTES) {
            throw new IOException("The picture's reader takes too much memory.");
        }
        return super.read(into, offset, length);
    }
}
