package dev.doorbuster.inventory.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.coobird.thumbnailator.util.exif.Orientation;
import org.jspecify.annotations.Nullable;

/** A camera stores the pixels as its sensor saw them, and notes in the Exif data how it was held. */
final class ExifOrientation {
    /** Some programs write it before a WebP's Exif data, as they would in a JPEG. */
    private static final String JPEG_PREFIX = "Exif\0\0";

    private ExifOrientation() {}

    /** Null if the file does not say. A browser, too, shows a photo with unreadable Exif data as it is stored. */
    static @Nullable Orientation of(String format, byte[] file) {
        try {
            byte[] exif = switch (format) {
                case "png" -> inPng(file);
                case "webp" -> inWebP(file);
                default -> inJpeg(file);
            };
            Entry held = new TIFFReader().read(new LimitedInput(exif)).getEntryById(TIFF.TAG_ORIENTATION);
            return held != null && held.getValue() instanceof Number code ? Orientation.typeOf(code.intValue()) : null;
        } catch (IOException | RuntimeException missingOrUnreadable) {
            return null;
        }
    }

    private static byte[] inJpeg(byte[] file) throws IOException {
        List<JPEGSegment> segments = JPEGSegmentUtil.readSegments(new LimitedInput(file), JPEG.APP1, "Exif");
        if (segments.isEmpty()) {
            return new byte[0];
        }
        byte[] padded = segments.get(0).data().readAllBytes();
        return Arrays.copyOfRange(padded, 1, padded.length);
    }

    /** A PNG's chunks start at byte 8. Each has its length, its name, its data and a checksum of four bytes. */
    private static byte[] inPng(byte[] file) {
        ByteBuffer numbers = ByteBuffer.wrap(file);
        for (int at = 8; at + 8 <= file.length; ) {
            int end = endOfData(file, at, numbers.getInt(at));
            if (hasText(file, at + 4, "eXIf")) {
                return Arrays.copyOfRange(file, at + 8, end);
            }
            at = end + 4;
        }
        return new byte[0];
    }

    /** A WebP's chunks start at byte 12. Each has its name, its length and its data, padded to an even length. */
    private static byte[] inWebP(byte[] file) {
        ByteBuffer numbers = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 12; at + 8 <= file.length; ) {
            int end = endOfData(file, at, numbers.getInt(at + 4));
            if (hasText(file, at, "EXIF")) {
                int prefix = hasText(file, at + 8, JPEG_PREFIX) ? JPEG_PREFIX.length() : 0;
                return Arrays.copyOfRange(file, at + 8 + prefix, end);
            }
            at = end + end % 2;
        }
        return new byte[0];
    }

    private static int endOfData(byte[] file, int chunkStart, int declaredLength) {
        return (int) Math.min(file.length, chunkStart + 8 + Integer.toUnsignedLong(declaredLength));
    }

    private static boolean hasText(byte[] file, int at, String text) {
        return new String(file, at, text.length(), ISO_8859_1).equals(text);
    }
}
