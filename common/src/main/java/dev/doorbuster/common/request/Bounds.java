package dev.doorbuster.common.request;

/** The stated limits on what a request may carry. Price times units stays within a {@code long}. */
public final class Bounds {
    public static final int BODY_BYTES = 256 * 1024;
    public static final int IMPORT_BYTES = 64 * 1024 * 1024;
    public static final String IMPORT_PATH = "/api/v1/admin/products/import";
    public static final String SHIPMENTS_IMPORT_PATH = "/api/v1/admin/shipments/import";
    public static final long PRICE = 999_999_999_999L;
    public static final int UNITS_PER_BUYER = 1_000_000;
    public static final int UNITS = 1_000_000_000;

    private Bounds() {}

    /** The requests whose bodies are streamed, and may have {@link #IMPORT_BYTES}. */
    public static boolean isImport(String method, String path) {
        return (path.equals(IMPORT_PATH) || path.equals(SHIPMENTS_IMPORT_PATH)) && method.equals("POST");
    }
}
