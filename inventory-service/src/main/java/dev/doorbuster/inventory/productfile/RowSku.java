package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.request.Sha256;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.TextParser;
import dev.doorbuster.inventory.product.ProductBounds;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The SKU under which a row is stored. One that is derived depends on nothing but the row, so the next import gives it again.
 *
 * @param original the file's SKU, if that is not a valid one
 */
record RowSku(String sku, boolean derived, @Nullable String original) {
    /** One or two points cannot stand in a URL. */
    private static final Pattern VALID = Pattern.compile("(?!\\.\\.?$)" + Sku.SYNTAX);

    private static final Pattern OTHER_CHARACTERS = Pattern.compile("[^A-Za-z0-9._]+");
    private static final Pattern OUTER_DASHES = Pattern.compile("^-|-$");
    private static final int READABLE_CHARACTERS = 47;
    private static final int HASH_DIGITS = 16;

    /** "Tool - Ice 15mm" becomes "Tool-Ice-15mm-" and a hash, which tells it from "Tool / Ice 15mm". */
    static RowSku read(Cell cell) {
        String written = TextParser.articleNumber(cell);
        if (VALID.matcher(written).matches()) {
            return new RowSku(written, false, null);
        }
        String original = TextParser.text(Cell.of(written), ProductBounds.MERCHANT_SKU);
        if (original.isEmpty()) {
            throw new InvalidCell("is empty");
        }
        return new RowSku(hashed(original), true, original);
    }

    /** Makes the SKU of a row that has none. The handle "cap" and the option "Red" give "cap_Red". */
    static RowSku madeFrom(List<String> parts) {
        String joined = String.join("_", parts);
        boolean unambiguous = parts.stream().noneMatch(part -> part.contains("_"));
        return new RowSku(
                unambiguous && VALID.matcher(joined).matches() ? joined : hashed(String.join("\0", parts) + "\0"),
                true,
                null);
    }

    /** Returns the SKU as the merchant knows it. */
    String shown() {
        return original == null ? sku : original;
    }

    private static String hashed(String text) {
        String readable = OTHER_CHARACTERS.matcher(text).replaceAll("-");
        readable = OUTER_DASHES
                .matcher(readable.substring(0, Math.min(readable.length(), READABLE_CHARACTERS)))
                .replaceAll("");
        return (readable.isEmpty() ? "sku" : readable) + "-" + Sha256.of(text).substring(0, HASH_DIGITS);
    }
}
