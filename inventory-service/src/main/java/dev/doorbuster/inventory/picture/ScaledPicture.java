package dev.doorbuster.inventory.picture;

import dev.doorbuster.common.branding.PictureUrls;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.coobird.thumbnailator.Thumbnails;
import org.springframework.http.MediaType;

/**
 * One size of a picture. It is written anew from the pixels, so nothing else of the uploaded file is in it, such as the
 * place where a photo was taken.
 *
 * @param width one of {@link PictureUrls#WIDTHS}. The picture's longer side has at most this many pixels
 */
@SuppressWarnings("ArrayRecordComponent") // It is only handed on.
record ScaledPicture(int width, MediaType type, byte[] content) {
    private static final double JPEG_QUALITY = 0.85;
    private static final int OPAQUE = 255;

    /** Each size is made from the one before it. */
    static List<ScaledPicture> inAllSizes(BufferedImage picture) {
        List<ScaledPicture> sizes = new ArrayList<>();
        try {
            BufferedImage scaled = picture;
            for (int width : PictureUrls.WIDTHS) {
                scaled = fitWithin(width, scaled);
                sizes.add(withinMaxBytes(width, scaled));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sizes;
    }

    /** A photo with a transparent background makes a large PNG. It gets fewer pixels until it is small enough. */
    private static ScaledPicture withinMaxBytes(int width, BufferedImage picture) throws IOException {
        ScaledPicture written = write(width, picture);
        for (int side = longerSide(picture); written.content.length > PictureUrls.MAX_BYTES; ) {
            side = side * 4 / 5;
            written = write(width, fitWithin(side, picture));
        }
        return written;
    }

    /** Only a PNG can be transparent. Otherwise the smaller file is taken: a PNG for a drawing, a JPEG for a photo. */
    private static ScaledPicture write(int width, BufferedImage picture) throws IOException {
        ScaledPicture png = writeAs(MediaType.IMAGE_PNG, width, Thumbnails.of(picture));
        if (hasTransparentPixel(picture)) {
            return png;
        }
        ScaledPicture jpeg = writeAs(
                MediaType.IMAGE_JPEG,
                width,
                Thumbnails.of(picture).imageType(BufferedImage.TYPE_INT_RGB).outputQuality(JPEG_QUALITY));
        return png.content.length <= jpeg.content.length ? png : jpeg;
    }

    private static ScaledPicture writeAs(MediaType type, int width, Thumbnails.Builder<?> picture) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        picture.scale(1).outputFormat(type.getSubtype()).toOutputStream(file);
        return new ScaledPicture(width, type, file.toByteArray());
    }

    static BufferedImage fitWithin(int side, BufferedImage picture) throws IOException {
        int notEnlarged = Math.min(side, longerSide(picture));
        return Thumbnails.of(picture)
                .size(notEnlarged, notEnlarged)
                .imageType(
                        picture.getColorModel().hasAlpha() ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB)
                .asBufferedImage();
    }

    private static int longerSide(BufferedImage picture) {
        return Math.max(picture.getWidth(), picture.getHeight());
    }

    private static boolean hasTransparentPixel(BufferedImage picture) {
        Raster alpha = picture.getAlphaRaster();
        if (alpha == null) {
            return false;
        }
        int[] row = new int[alpha.getWidth()];
        return IntStream.range(0, alpha.getHeight())
                .anyMatch(y -> Arrays.stream(alpha.getSamples(0, y, row.length, 1, 0, row))
                        .anyMatch(opacity -> opacity != OPAQUE));
    }
}
