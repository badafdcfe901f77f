package dev.doorbuster.common.branding;

import java.util.List;

/** How an uploaded picture is asked for, as in {@code /api/v1/images/ID?width=480}, and what the answer is like. */
public final class PictureUrls {
    public static final String PATH = "/api/v1/images/";
    /** The start of the uploaded file's SHA-256, in hex. */
    public static final int ID_LENGTH = 32;

    /** A URL without a width gives this size. */
    public static final int LARGEST = 1200;
    /** The longer side of each size in pixels, from the largest to the smallest. */
    public static final List<Integer> WIDTHS = List.of(LARGEST, 480, 160);

    /** The most that one size has. It is a bearable download on a phone, and far below MySQL's packet limit. */
    public static final int MAX_BYTES = 1 << 20;

    /** What a URL gives never changes, because its id is a hash of the picture. */
    public static final String CACHE_CONTROL = "max-age=31536000, public, immutable";

    private PictureUrls() {}
}
