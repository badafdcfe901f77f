package dev.doorbuster.inventory.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.common.branding.PictureUrls;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.Orientation;
import org.jspecify.annotations.Nullable;

/** Reads an uploaded file into pixels. Its header is judged first, since a small file can announce a huge picture. */
final class PictureFile {
    /** The formats that are read. A WebP may have fewer pixels, because its reader holds all of them in memory. */
    private static final Map<String, Integer> MAX_MILLION_PIXELS = Map.of("png", 52, "jpeg", 52, "webp", 13);

    private static final int MAX_SIDE = 16_384;
    private static final int MAX_SIDE_IN_MEMORY = 2 * PictureUrls.LARGEST;

    /** Where a JPEG's data ends too soon, its reader only warns, and fills the rest with grey. */
    private static final Pattern ENDS_TOO_SOON = Pattern.compile("(?i)premature end|truncated");

    /** The start of a colour profile in a JPEG or a WebP. The group is its size. */
    private static final Pattern COLOUR_PROFILE =
            Pattern.compile("(?s)(?:ICC_PROFILE\\x00.{2}|ICCP.{4})(.{4}).{32}acsp");

    private static final Problem NO_PICTURE = Problem.invalid(
            "The body must be a PNG, JPEG or WebP file, by itself and not in a form. Save another kind of picture, such"
                    + " as an SVG, a GIF or an iPhone's HEIC, as a PNG or JPEG first.");
    private static final Problem DAMAGED = Problem.invalid(
            "The picture is incomplete or damaged. Open it, save it again as a PNG or JPEG, and upload that file.");

    static {
        // ImageIO may have looked for readers before, with a class loader that does not see this service's libraries.
        ImageIO.scanForPlugins();
    }

    private PictureFile() {}

    /** The picture the right way up. A large one is already reduced, though never below the largest size. */
    static BufferedImage read(byte[] file) {
        try (LimitedInput input = new LimitedInput(file)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            if (!readers.hasNext()) {
                throw NO_PICTURE.raise();
            }
            ImageReader reader = readers.next();
            try {
                input.giveTo(reader);
                return read(reader, file);
            } finally {
                reader.dispose();
            }
        } catch (ProblemException refused) {
            throw refused;
        } catch (IOException | RuntimeException unreadable) {
            // On damaged data, the readers also throw such exceptions as an index out of bounds.
            throw DAMAGED.raise();
        }
    }

    private static BufferedImage read(ImageReader reader, byte[] file) throws IOException {
        String format = reader.getFormatName().toLowerCase(Locale.ROOT);
        Integer maxMillionPixels = MAX_MILLION_PIXELS.get(format);
        if (maxMillionPixels == null) {
            throw NO_PICTURE.raise();
        }
        if (hasProfileLargerThanItself(file)) {
            throw DAMAGED.raise();
        }
        requireWithinLimits(reader.getWidth(0), reader.getHeight(0), maxMillionPixels);
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage picture = reader.read(0, skippingPixels(reader));
        if (warnings.stream().anyMatch(ENDS_TOO_SOON.asPredicate()) || (format.equals("webp") && isCutOffWebP(file))) {
            throw new EOFException();
        }
        return format.equals("jpeg") ? upright(picture, ExifOrientation.of(file)) : withTrueGreys(picture);
    }

    private static void requireWithinLimits(int width, int height, int maxMillionPixels) {
        if ((long) width * height > maxMillionPixels * 1_000_000L || Math.max(width, height) > MAX_SIDE) {
            throw Problem.ofStatus(
                            413,
                            "The picture has " + width + " x " + height + " pixels. A file of its kind may have "
                                    + maxMillionPixels + " million, and " + MAX_SIDE
                                    + " on a side. Make it smaller: the shop shows at most "
                                    + PictureUrls.LARGEST + " on a side.")
                    .raise();
        }
    }

    /** Keeps every second, fourth or eighth pixel of a large picture. The WebP reader gets other steps wrong. */
    private static ImageReadParam skippingPixels(ImageReader reader) throws IOException {
        int step = 1;
        while (Math.max(reader.getWidth(0), reader.getHeight(0)) > step * MAX_SIDE_IN_MEMORY) {
            step *= 2;
        }
        ImageReadParam settings = reader.getDefaultReadParam();
        settings.setSourceSubsampling(step, step, 0, 0);
        return settings;
    }

    /** The readers set aside as many bytes as a colour profile claims to have, before they read it. */
    private static boolean hasProfileLargerThanItself(byte[] file) {
        return COLOUR_PROFILE
                .matcher(new String(file, ISO_8859_1))
                .results()
                .anyMatch(profile ->
                        Integer.toUnsignedLong(ByteBuffer.wrap(file).getInt(profile.start(1))) > file.length);
    }

    /** Bytes 4 to 7 of a WebP say how many follow them. Its reader does not check that. */
    private static boolean isCutOffWebP(byte[] file) {
        return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(4) > file.length - 8;
    }

    /** It is scaled first, so that there are fewer pixels to turn. */
    private static BufferedImage upright(BufferedImage picture, @Nullable Orientation orientation) throws IOException {
        return orientation == null
                ? picture
                : ExifFilterUtils.getFilterForOrientation(orientation)
                        .apply(ScaledPicture.fitWithin(PictureUrls.LARGEST, picture));
    }

    /** Java would draw a grey picture with transparency far too light. This shows it the same pixels as colours. */
    private static BufferedImage withTrueGreys(BufferedImage picture) {
        WritableRaster pixels = picture.getRaster();
        if (pixels.getNumBands() != 2) {
            return picture;
        }
        int[] greyThriceAndAlpha = {0, 0, 0, 1};
        return new BufferedImage(
                new ComponentColorModel(
                        ColorSpace.getInstance(ColorSpace.CS_sRGB),
                        true,
                        false,
                        Transparency.TRANSLUCENT,
                        pixels.getTransferType()),
                pixels.createWritableChild(0, 0, pixels.getWidth(), pixels.getHeight(), 0, 0, greyThriceAndAlpha),
                false,
                null);
    }
}
