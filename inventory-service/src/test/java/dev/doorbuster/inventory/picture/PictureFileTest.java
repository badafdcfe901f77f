package dev.doorbuster.inventory.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.common.branding.PictureUrls;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;

/** Each file in the folder "pictures" has four quarters: red and green above, grey and white or transparent below. */
class PictureFileTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            lossy.webp,          64,   200, 255
            lossy-alpha.webp,    64,   200, 0
            lossless-alpha.webp, 64,   200, 0
            large-plain.webp,    1200, 200, 0
            animated.webp,       64,   200, 255
            cmyk.jpg,            64,   200, 255
            progressive.jpg,     64,   200, 255
            palette.png,         64,   200, 0
            grey16.png,          64,   81,  255
            grey-alpha.png,      64,   81,  0
            """)
    void aPictureKeepsItsColoursAndItsTransparency(String name, int width, int red, int alpha) throws IOException {
        BufferedImage shown = pixels(sizesOf(file(name)).get(0));

        assertThat(shown.getWidth()).isEqualTo(width);
        assertThat(quarter(shown, 0, 0).getRed()).isCloseTo(red, within(6));
        assertThat(quarter(shown, 0, 1).getGreen()).isCloseTo(100, within(6));
        assertThat(quarter(shown, 1, 1).getAlpha()).isEqualTo(alpha);
    }

    @Test
    void aPhotoIsTurnedUprightAndLosesThePlaceWhereItWasTaken() throws IOException {
        byte[] photo = file("turned.jpg");
        assertThat(new String(photo, ISO_8859_1)).contains("Secret place");

        List<ScaledPicture> sizes = sizesOf(photo);

        BufferedImage shown = pixels(sizes.get(0));
        assertThat(List.of(shown.getWidth(), shown.getHeight())).containsExactly(48, 64);
        assertThat(quarter(shown, 1, 0).getRed()).isCloseTo(200, within(6));
        assertThat(sizes).noneMatch(size -> new String(size.content(), ISO_8859_1).contains("Secret place"));
    }

    @Test
    void aSinglePixelIsAPicture() throws IOException {
        assertThat(List.of(
                        noise(1, 1, BufferedImage.TYPE_INT_ARGB, "png"),
                        noise(1, 1, BufferedImage.TYPE_INT_RGB, "jpeg"),
                        file("one-pixel.webp")))
                .flatMap(PictureFileTest::sizesOf)
                .map(size -> pixels(size).getWidth())
                .containsOnly(1);
    }

    @Test
    void aSmallFileThatAsksForHugeTablesIsRefused() {
        assertThat(PictureFile.read(webPWithTables(100)).getWidth()).isEqualTo(1);

        assertThat(refusalOf(webPWithTables(1 << 16)).status()).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"profile.jpg", "profile.webp"})
    void aColourProfileThatClaimsGigabytesIsRefused(String name) throws IOException {
        byte[] file = file(name);
        assertThat(PictureFile.read(file).getWidth()).isEqualTo(64);

        ByteBuffer.wrap(file).putInt(new String(file, ISO_8859_1).indexOf("acsp") - 36, 2_000_000_000);

        assertThat(refusalOf(file).detail()).contains("damaged");
    }

    /** A valid lossless WebP of one pixel. Each group of tables takes 20 bits here, and over 5 KB in the reader. */
    private static byte[] webPWithTables(int groups) {
        StringBuilder bits = new StringBuilder();
        bits.append(lowestFirst(0x2f, 8)).append("0".repeat(32)); // The signature and the size.
        bits.append("001").append("000").append("0"); // A small inner picture follows, which names the last group.
        for (int symbol : new int[] {(groups - 1) & 0xff, (groups - 1) >> 8, 0, 0, 0}) {
            bits.append("101").append(lowestFirst(symbol, 8));
        }
        bits.append("1000".repeat(5 * groups));
        int length = bits.length() / 16 * 2 + 2;
        ByteBuffer file = ByteBuffer.allocate(20 + length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("RIFF".getBytes(ISO_8859_1)).putInt(12 + length);
        file.put("WEBPVP8L".getBytes(ISO_8859_1)).putInt(length);
        BitSet data = new BitSet();
        IntStream.range(0, bits.length()).filter(i -> bits.charAt(i) == '1').forEach(data::set);
        return file.put(data.toByteArray()).array();
    }

    private static String lowestFirst(int number, int bits) {
        return IntStream.range(0, bits)
                .mapToObj(i -> Integer.toString((number >> i) & 1))
                .collect(Collectors.joining());
    }

    @Test
    void aLargePhotoIsNotHeldWholeAndBecomesThreeJpegs() throws IOException {
        BufferedImage read = PictureFile.read(noise(300, 5000, BufferedImage.TYPE_INT_RGB, "jpeg"));

        List<ScaledPicture> sizes = ScaledPicture.inAllSizes(read);

        assertThat(read.getHeight()).isEqualTo(1250);
        assertThat(sizes).map(size -> pixels(size).getHeight()).containsExactly(1200, 480, 160);
        assertThat(sizes).map(ScaledPicture::type).containsOnly(MediaType.IMAGE_JPEG);
    }

    @Test
    void aTransparentPictureThatDoesNotCompressIsMadeSmaller() throws IOException {
        byte[] file = noise(600, 600, BufferedImage.TYPE_INT_ARGB, "png");
        assertThat(file).hasSizeGreaterThan(PictureUrls.MAX_BYTES);

        ScaledPicture largest = sizesOf(file).get(0);

        assertThat(largest.content()).hasSizeLessThanOrEqualTo(PictureUrls.MAX_BYTES);
        assertThat(pixels(largest).getColorModel().hasAlpha()).isTrue();
    }

    @Test
    void otherKindsOfFileAreRefusedWithAdvice() throws IOException {
        assertThat(List.of(
                        new byte[0],
                        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>".getBytes(ISO_8859_1),
                        "\0\0\0\30ftypheic\0\0\0\0mif1heic".getBytes(ISO_8859_1),
                        noise(8, 8, BufferedImage.TYPE_INT_RGB, "gif"),
                        noise(8, 8, BufferedImage.TYPE_INT_RGB, "bmp")))
                .map(PictureFileTest::refusalOf)
                .allMatch(refusal -> refusal.status() == 400 && refusal.detail().contains("as a PNG or JPEG first"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"lossy.webp", "lossless-alpha.webp", "cmyk.jpg", "progressive.jpg", "turned.jpg", "grey16.png"})
    void aFileThatIsCutOffIsRefused(String name) throws IOException {
        byte[] whole = file(name);

        Problem refusal = refusalOf(Arrays.copyOf(whole, whole.length - 30));

        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.detail()).contains("incomplete");
    }

    /** The pixels are missing, so reading them first would have given "damaged". */
    @ParameterizedTest
    @CsvSource({"8000, 7000", "20000, 1", "2000000000, 1"})
    void tooManyPixelsAreRefusedByTheHeader(int width, int height) throws IOException {
        byte[] png = file("palette.png");
        ByteBuffer.wrap(png).putInt(16, width).putInt(20, height);

        Problem refusal = refusalOf(png);

        assertThat(refusal.code()).isEqualTo("TOO_LARGE");
        assertThat(refusal.detail()).contains(width + " x " + height);
    }

    @Test
    void aWebPMayHaveFewerPixels() throws IOException {
        byte[] webp = file("lossy.webp");
        ByteBuffer.wrap(webp)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(26, (short) 4000)
                .putShort(28, (short) 4000);

        assertThat(refusalOf(webp).detail()).contains("4000 x 4000", "13 million");
    }

    private static List<ScaledPicture> sizesOf(byte[] file) {
        return ScaledPicture.inAllSizes(PictureFile.read(file));
    }

    private static Problem refusalOf(byte[] file) {
        return catchThrowableOfType(ProblemException.class, () -> PictureFile.read(file))
                .problem();
    }

    private static byte[] file(String name) throws IOException {
        return new ClassPathResource("pictures/" + name).getContentAsByteArray();
    }

    private static byte[] noise(int width, int height, int type, String format) throws IOException {
        BufferedImage picture = new BufferedImage(width, height, type);
        picture.setRGB(
                0, 0, width, height, new Random(1).ints((long) width * height).toArray(), 0, width);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(picture, format, file)).isTrue();
        return file.toByteArray();
    }

    private static BufferedImage pixels(ScaledPicture size) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(size.content()));
    }

    private static Color quarter(BufferedImage picture, int column, int row) {
        return new Color(
                picture.getRGB(picture.getWidth() * (2 * column + 1) / 4, picture.getHeight() * (2 * row + 1) / 4),
                true);
    }
}
