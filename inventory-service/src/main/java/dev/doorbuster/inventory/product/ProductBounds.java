package dev.doorbuster.inventory.product;

/** The limits on a product's texts, in JSON and in imports alike. An emoji counts as two characters. */
public final class ProductBounds {
    public static final int TITLE = 255;
    public static final int DESCRIPTION = 10_000;
    public static final int CATEGORY = 128;
    public static final int CATEGORIES = 32;
    public static final int GROUP = 255;
    public static final int OPTIONS = 6;
    public static final int OPTION_NAME = 64;
    public static final int OPTION_VALUE = 128;
    public static final int MERCHANT_SKU = 128;
    public static final int IMAGE_URL = 2048;
    public static final String IMAGE_URL_SYNTAX = "(?i)(https?://|/)\\S+";
    public static final String IMAGE_URL_RULE = "must be an http(s) URL or a path, without spaces";

    private ProductBounds() {}
}
