package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.FileColumn;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.productfile.ShopSystem.Caution;
import dev.doorbuster.inventory.productfile.ShopSystem.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells the merchant how each column is read, and which of the unread ones may matter. */
final class ColumnReport {
    private static final int MOST_COLUMNS = 500;
    private static final int MOST_IGNORED = 100;
    private static final int MOST_DOUBTFUL_NAMED = 20;
    private static final int LONGEST_HEADING = 128;

    private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{Sc}]+");
    /** The first group has the starts of words, the second whole words, and the rest may stand anywhere in a word. */
    private static final Pattern MAY_MATTER = Pattern.compile(
            "(?iU)\\b(?:discount|rabat|remise|promo|retail|amount"
                    + "|inventor|inventar|availab|disponib|visib|publi(?!sher)|activ[eoa]|inactiv|enabl|disabl|hid[de]|draft|archiv"
                    + "|discontinu|delet|online|offline|backorder|existenc)"
                    + "|\\b(?:sale|rrp|msrp|net|gross|count|units|on hand|sold out|state|estado|état|live|listed|show|actif)\\b"
                    + "|price|preis|prix|tarif\\b|precio|prezzo|preço|prijs|stock|qty|quantit|cantidad|bestand|lager|menge|status"
                    + "|statut|sichtbar|veröffentlicht|aktiv|\\p{Sc}|[价價]|折扣|[库庫]存|[数數]量|上架|下架|[状狀][态態]|[显顯]示|[隐隱]藏|可[见見]|[发發][布佈]");

    private record Check(String message, int index, Predicate<Row> holds) {}

    private final ProductHeader columns;
    private final Map<Integer, String> fields = new HashMap<>();
    private final Map<Integer, String> examples = new HashMap<>();
    private final BitSet filled = new BitSet();
    private final List<Check> checks = new ArrayList<>();
    private final BitSet warnedOf = new BitSet();
    private final Warnings cautions = new Warnings();

    ColumnReport(ProductHeader columns) {
        this.columns = columns;
        columns.feeds().forEach(feed -> fields.put(feed.index(), feed.column().field));
        columns.system.cautions.forEach(this::prepare);
    }

    void noteExamples(Row row) {
        for (int index = filled.nextClearBit(0); index < row.cells().size(); index = filled.nextClearBit(index + 1)) {
            if (!row.cell(index).isBlank()) {
                filled.set(index);
                examples.put(index, Cell.shorten(row.cell(index).text()));
            }
        }
    }

    /** Looks for what the system's table warns of, such as a sale price. */
    void noteProduct(Row row) {
        for (Check check : checks) {
            if (check.holds().test(row)) {
                warnedOf.set(check.index());
                cautions.add(row.line(), check.message());
            }
        }
    }

    List<FileColumn> columns() {
        return indexes()
                .limit(MOST_COLUMNS)
                .mapToObj(index -> new FileColumn(
                        index + 1,
                        Cell.shorten(heading(index), LONGEST_HEADING),
                        fields.get(index),
                        examples.get(index),
                        isDoubtful(index) ? true : null))
                .toList();
    }

    List<String> ignored() {
        return indexes()
                .filter(index -> !fields.containsKey(index))
                .limit(MOST_IGNORED)
                .mapToObj(index ->
                        heading(index).isEmpty() ? "(column " + (index + 1) + ")" : Cell.shorten(heading(index)))
                .toList();
    }

    List<LineMessage> warnings() {
        List<LineMessage> warnings = new ArrayList<>();
        int[] doubtful = indexes().filter(this::isUnexplained).toArray();
        if (doubtful.length > 0) {
            String names = IntStream.of(doubtful)
                    .limit(MOST_DOUBTFUL_NAMED)
                    .mapToObj(columns.header::name)
                    .collect(Collectors.joining(", ", "", doubtful.length > MOST_DOUBTFUL_NAMED ? " and others" : ""));
            warnings.add(
                    new LineMessage(
                            columns.header.row().line(),
                            (doubtful.length == 1 ? "The column " + names + " is" : "The columns " + names + " are")
                                    + " not read, but may bear on price, stock or visibility. Choose a field for each that does."));
        }
        warnings.addAll(cautions.list());
        return warnings;
    }

    /** Returns the columns that have a heading or a value. */
    private IntStream indexes() {
        return IntStream.range(0, Math.max(columns.headings.size(), filled.length()))
                .filter(index -> filled.get(index) || !heading(index).isEmpty());
    }

    private String heading(int index) {
        return columns.header.row().cell(index).text();
    }

    private boolean isDoubtful(int index) {
        return isUnexplained(index) || (warnedOf.get(index) && !fields.containsKey(index));
    }

    private boolean isUnexplained(int index) {
        if (fields.containsKey(index)
                || !filled.get(index)
                || columns.isChosen(index)
                || heading(index).isEmpty()) {
            return false;
        }
        Heading heading = columns.headings.get(index);
        // A price in another currency is harmless only beside one in the shop's.
        boolean standsForThePrice =
                columns.feeds(Column.PRICE).isEmpty() && heading.key().contains(Column.PRICE.field);
        String words = WORD_BOUNDARY
                .matcher(Cell.shorten(heading.text(), LONGEST_HEADING))
                .replaceAll(" ");
        return (standsForThePrice || !columns.system.knows(heading))
                && (MAY_MATTER.matcher(words).find() || ShopCurrency.isSign(heading.key()));
    }

    /** A caution needs its column, and falls silent once the merchant has chosen what to do with that column. */
    private void prepare(Caution caution) {
        int about = indexOf(caution.conditions().get(0));
        if (about >= 0 && !columns.isChosen(about)) {
            Predicate<Row> holds = row -> true;
            for (Condition condition : caution.conditions()) {
                int index = indexOf(condition);
                holds = holds.and(row -> condition
                        .cell()
                        .matcher(index < 0 ? "" : Cell.shorten(row.cell(index).text()))
                        .matches());
            }
            checks.add(new Check(columns.header.name(about) + ": " + caution.message(), about, holds));
        }
    }

    /** Of several columns that a condition can mean, one that is read comes first. */
    private int indexOf(Condition condition) {
        return columns.headings.stream()
                .filter(condition.headings())
                .map(Heading::index)
                .reduce((one, other) -> fields.containsKey(other) && !fields.containsKey(one) ? other : one)
                .orElse(-1);
    }
}
