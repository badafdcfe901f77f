package dev.doorbuster.common.request;

/** The stated limits on what a request may carry. Price times units stays within a {@code long}. */
public final class Bounds {
    public static final int BODY_BYTES = 256 * 1024;
    public static final int IMPORT_BYTES = 64 * 1024 * 1024;
    public static final String IMPORT_PATH = "/api/v1/admin/products/import";
    public static final String SHIPMENTS_IMPORT_PATH = "/api/v1/admin/shipments/import";
    public static final int PICTURE_BYTES = 10 * 1024 * 1024;
    public static final String PICTURE_UPLOAD_PATH = "/api/v1/admin/images";
    public static final long PRICE = 999_999_999_999L;
    public static final int UNITS_PER_BUYER = 1_000_000;
    public static final int UNITS = 1_000_000_000;

    private Bounds() {}

    /** The most that a request's body may have. One that may exceed {@link #BODY_BYTES} is a file, and is streamed. */
    public static int bodyBytes(String method, String path) {
        if (isImport(method, path)) {
            return IMPORT_BYTES;
        }
        return path.equals(PICTURE_UPLOAD_PATH) && method.equals("POST") ? PICTURE_BYTES : BODY_BYTES;
    }

    public static boolean isImport(String method, String path) {
        return (path.equals(IMPORT_PATH) || path.equals(SHIPMENTS_IMPORT_PATH)) && method.equals("POST");
    }
}
