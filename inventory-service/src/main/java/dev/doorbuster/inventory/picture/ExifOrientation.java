package dev.doorbuster.inventory.picture;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import net.coobird.thumbnailator.util.exif.Orientation;
import org.jspecify.annotations.Nullable;

/** A camera stores the pixels as its sensor saw them, and notes in a JPEG's Exif data how it was held. */
final class ExifOrientation {
    private ExifOrientation() {}

    /** Null if the file does not say. A browser, too, shows a photo with unreadable Exif data as it is stored. */
    static @Nullable Orientation of(byte[] jpeg) {
        try {
            List<JPEGSegment> segments = JPEGSegmentUtil.readSegments(new LimitedInput(jpeg), JPEG.APP1, "Exif");
            if (segments.isEmpty()) {
                return null;
            }
            byte[] padded = segments.get(0).data().readAllBytes();
            Entry held = new TIFFReader()
                    .read(new LimitedInput(Arrays.copyOfRange(padded, 1, padded.length)))
                    .getEntryById(TIFF.TAG_ORIENTATION);
            return held != null && held.getValue() instanceof Number code ? Orientation.typeOf(code.intValue()) : null;
        } catch (IOException | RuntimeException unreadable) {
            return null;
        }
    }
}
