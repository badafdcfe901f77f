package dev.doorbuster.common.request;

/** The stated limits on what a request may carry. Price times units stays within a {@code long}. */
public final class Bounds {
    public static final int BODY_BYTES = 256 * 1024;
    public static final long PRICE = 999_999_999_999L;
    public static final int UNITS_PER_BUYER = 1_000_000;
    public static final int UNITS = 1_000_000_000;

    private Bounds() {}
}
