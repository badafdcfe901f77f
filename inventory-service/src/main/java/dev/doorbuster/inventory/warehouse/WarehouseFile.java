package dev.doorbuster.inventory.warehouse;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.Header;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.importing.TableFile;
import dev.doorbuster.inventory.importing.TextParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a warehouse's file says, before it is compared with the orders. */
final class WarehouseFile {
    /** What people, formulas and databases write where there is no parcel yet. */
    private static final Pattern NOTHING = Pattern.compile("(?i)[^\\p{L}\\p{N}]*|0|n/?a|null|none|tbd|pending|无|暂无|無");

    /** A tracking number that a program has written as an amount: 1.23457E21, 123456789012.0 or 123,456,789,012. */
    private static final Pattern AMOUNT =
            Pattern.compile("\\d[.,]\\d+[eE]\\d+|\\d+[.,]0{1,2}|\\d{1,3}(,\\d{3})++(\\.\\d+)?");

    /** A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. Five such zeros are hardly chance. */
    private static final Pattern ROUNDED = Pattern.compile("[1-9]\\d{14}0{5,}");

    /** Our export puts an apostrophe between a semicolon and what a spreadsheet would take for a formula. */
    private static final Pattern ESCAPED_SEMICOLON = Pattern.compile(";'(?=[\\s\"]*[=+\\-@])");

    private final Header header;
    private final Map<WarehouseColumn, Integer> indexes = new EnumMap<>(WarehouseColumn.class);
    private final Map<String, Parcel> byOrder = new LinkedHashMap<>();
    private final Set<String> ordersWithErrors = new HashSet<>();
    private final ImportErrors errors = new ImportErrors();
    private final List<LineMessage> warnings = new ArrayList<>();

    private WarehouseFile(Header header) {
        this.header = header;
        WarehouseColumn.in(header.row()).forEach((column, found) -> {
            if (found.size() > 1) {
                throw ImportErrors.fatal(
                        header.row().line(), header.twoColumnsMessage(found.get(0), found.get(1), column.field));
            }
            indexes.put(column, found.get(0));
        });
    }

    static WarehouseFile read(Path file, @Nullable String charset, @Nullable String sheet) throws IOException {
        return TableFile.read(file, charset, sheet, WarehouseColumn.LAYOUT, header -> {
            WarehouseFile read = new WarehouseFile(header);
            header.readRows(read::add);
            return read;
        });
    }

    /** One for each order. If any row of an order has an error, its other rows are not trusted either. */
    List<Parcel> parcels() {
        return byOrder.values().stream()
                .filter(parcel -> !ordersWithErrors.contains(parcel.orderId()))
                .toList();
    }

    ImportErrors errors() {
        return errors;
    }

    List<LineMessage> warnings() {
        return warnings;
    }

    String readAs() {
        return header.readAs();
    }

    /** Returns how many characters it has kept. */
    private long add(Row row) {
        String orderId = "";
        try {
            orderId = text(row, WarehouseColumn.ORDER_ID)
                    .replaceFirst("^#\\s*", "")
                    .toLowerCase(Locale.ROOT);
            Parcel parcel = parcel(row, orderId);
            byOrder.merge(orderId, parcel, Parcel::and);
            return parcel.characters();
        } catch (ProblemException refused) {
            errors.add(row.line(), refused.problem().detail());
            ordersWithErrors.add(orderId);
            return orderId.length();
        }
    }

    private Parcel parcel(Row row, String orderId) {
        if (header.isOverrunBy(row)) {
            throw Problem.invalid(header.overrunMessage(row)).raise();
        }
        String number = text(row, WarehouseColumn.TRACKING_NUMBER);
        if (number.isEmpty()) {
            return new Parcel(row.line(), orderId, "", "", "");
        }
        if (orderId.isEmpty()) {
            throw Problem.invalid("The order's number is missing.").raise();
        }
        if (warnings.isEmpty()) {
            header.table()
                    .warningAbout(new Row(row.line(), List.of(cell(row, WarehouseColumn.CARRIER))))
                    .ifPresent(warning -> warnings.add(new LineMessage(row.line(), warning)));
        }
        return new Parcel(
                row.line(),
                orderId,
                text(row, WarehouseColumn.CARRIER),
                number,
                text(row, WarehouseColumn.TRACKING_URL));
    }

    private String text(Row row, WarehouseColumn column) {
        Cell cell = cell(row, column);
        try {
            String text = TextParser.code(cell.requireUsable()).strip();
            if (column == WarehouseColumn.TRACKING_NUMBER && isDamagedNumber(cell)) {
                throw TextParser.lostDigits();
            }
            return NOTHING.matcher(text).matches()
                    ? ""
                    : ESCAPED_SEMICOLON.matcher(text).replaceAll(";");
        } catch (InvalidCell bad) {
            throw Problem.invalid(bad.about(column.field, cell)).raise();
        }
    }

    /** A worksheet knows which of its cells are text, so only a CSV file's zeros are suspect. */
    private boolean isDamagedNumber(Cell cell) {
        return AMOUNT.matcher(cell.text()).matches()
                || (header.table().delimiter() != 0
                        && ROUNDED.matcher(cell.text()).matches());
    }

    private Cell cell(Row row, WarehouseColumn column) {
        return row.cell(indexes.getOrDefault(column, Integer.MAX_VALUE));
    }
}
