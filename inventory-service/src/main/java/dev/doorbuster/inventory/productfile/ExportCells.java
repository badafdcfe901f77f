package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.export.SpreadsheetText;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.TextParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes and reads the cells of Doorbuster's own export. Categories look like {@code Hats,Summer}, and options like
 * {@code Size=42 | Colour=Red}. A value that would not read back as it is stored, such as a title that ends in a space,
 * is written as JSON.
 */
public final class ExportCells {
    private static final Pattern BETWEEN_OPTIONS = Pattern.compile("\\|");

    static final CellSyntax TEXT = syntax('"', CellSyntax.AS_IT_IS);
    static final CellSyntax CATEGORIES = syntax('[', CellSyntax.COMMA_LIST);
    /** Gives each name, followed by its value. */
    static final CellSyntax OPTIONS = syntax('{', ExportCells::namesAndValues);

    private ExportCells() {}

    public static List<String> headings() {
        return List.of(
                "sku",
                "merchantSku",
                "title",
                "price",
                "stock",
                "description",
                "imageUrl",
                "categories",
                "group",
                "options",
                "active",
                "saleOnly",
                "shippingProfile",
                "perBuyerLimit");
    }

    /** Returns the finished cells, which no spreadsheet takes for a formula. */
    public static List<String> of(Product product, long unsold, int currencyDigits, char decimalMark) {
        List<String> categories = product.categories();
        Map<String, String> options = product.options();
        return List.of(
                SpreadsheetText.guarded(product.sku()),
                text(product.merchantSku()),
                text(product.title()),
                BigDecimal.valueOf(product.price(), currencyDigits)
                        .toPlainString()
                        .replace('.', decimalMark),
                Long.toString(unsold),
                text(product.description()),
                text(product.imageUrl()),
                write(String.join(",", categories), CATEGORIES, categories, categories),
                text(product.variantGroup()),
                write(
                        options.entrySet().stream()
                                .map(option -> option.getKey() + "=" + option.getValue())
                                .collect(Collectors.joining(" | ")),
                        OPTIONS,
                        options.entrySet().stream()
                                .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                                .toList(),
                        options),
                product.active() ? "yes" : "no",
                product.saleOnly() ? "yes" : "no",
                text(product.shippingProfile()),
                Objects.toString(product.perBuyerLimit(), ""));
    }

    private static String text(@Nullable String text) {
        return text == null ? "" : write(text, TEXT, List.of(text), text);
    }

    private static String write(String readable, CellSyntax syntax, List<String> values, Object stored) {
        String guarded = SpreadsheetText.guarded(readable);
        if (readable.isEmpty() || readsBack(guarded, syntax, values)) {
            return guarded;
        }
        // The reader takes a bare replacement character for a sign of a wrong encoding, and ;' for a guard.
        return SpreadsheetText.guarded(JsonMapper.shared()
                .writeValueAsString(stored)
                .replace("\uFFFD", "\\uFFFD")
                .replace(";'", ";\\u0027"));
    }

    private static boolean readsBack(String written, CellSyntax syntax, List<String> values) {
        try {
            List<Cell> read = syntax.read(Cell.of(written).requireUsable());
            return read.stream().map(Cell::text).toList().equals(values)
                    && read.stream().allMatch(ExportCells::staysAsItIs);
        } catch (InvalidCell unreadable) {
            return false;
        }
    }

    private static boolean staysAsItIs(Cell cell) {
        String text = cell.text();
        return cell.error() == null
                && text.indexOf('\r') < 0
                && text.indexOf('\uFFFD') < 0
                && Normalizer.isNormalized(text, Normalizer.Form.NFC)
                && (cell.exact() || !TextParser.isMangled(text));
    }

    private static CellSyntax syntax(char startOfJson, CellSyntax readable) {
        return cell -> {
            String text = SpreadsheetText.unguarded(cell.text());
            List<Cell> json = !text.isEmpty() && text.charAt(0) == startOfJson ? jsonValues(text) : List.of();
            if (!json.isEmpty()) {
                return json;
            }
            // What follows a guard is taken as it stands, even if it is another apostrophe or looks like a date.
            if (cell.text().startsWith("'")) {
                return readable.read(Cell.exact(text));
            }
            return readable.read(text.equals(cell.text()) ? cell : Cell.of(text));
        };
    }

    /** Returns nothing for a text that only starts like JSON, such as {@code "Big" mug}. */
    private static List<Cell> jsonValues(String text) {
        try {
            JsonNode json = JsonMapper.shared().readTree(text);
            Stream<JsonNode> values = json.isContainer() ? json.valueStream() : Stream.of(json);
            if (!values.allMatch(JsonNode::isString)) {
                return List.of();
            }
            Stream<String> texts = json.isObject()
                    ? json.propertyStream()
                            .flatMap(pair ->
                                    Stream.of(pair.getKey(), pair.getValue().asString()))
                    : (json.isArray() ? json.valueStream() : Stream.of(json)).map(JsonNode::asString);
            return texts.map(Cell::exact).toList();
        } catch (JacksonException noJson) {
            return List.of();
        }
    }

    private static List<Cell> namesAndValues(Cell cell) {
        return BETWEEN_OPTIONS
                .splitAsStream(cell.text())
                .flatMap(pair -> {
                    String[] parts = pair.split("=", 2);
                    if (parts.length < 2) {
                        throw new InvalidCell("must be written like Size=42 | Colour=Red");
                    }
                    return Stream.of(Cell.of(parts[0]), Cell.of(parts[1]));
                })
                .toList();
    }
}
