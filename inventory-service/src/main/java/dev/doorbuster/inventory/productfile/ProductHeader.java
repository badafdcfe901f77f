package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.Header;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.Layout;
import dev.doorbuster.inventory.importing.Table.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says which column of a file feeds which field. The merchant's choices come first, then the table of the system that
 * wrote the file, and then the names that {@link Column} has for plain files.
 */
final class ProductHeader {
    static final Layout LAYOUT = new Layout(
            "products",
            "the column sku and at least one of title, price, stock, stockDelta, description, imageUrl, category, active"
                    + " and saleOnly",
            ProductHeader::knownColumns,
            true);

    /** Our API and WooCommerce have a yes-or-no column with such a name. Its 1 must not be read as a stock of 1. */
    private static final Pattern STOCK_FLAG = Pattern.compile("(?i)\\s*(in_?stock|in stock\\s*\\?)\\s*");

    final Header header;
    final List<Heading> headings;
    final ShopSystem system;

    private final Map<Column, List<Feed>> feeds = new EnumMap<>(Column.class);
    private final Set<Feed> fromTable;
    private final Set<Integer> chosen = new HashSet<>();

    ProductHeader(Header header, ShopCurrency shopCurrency) {
        this.header = header;
        headings = Heading.of(header.row());
        system = ShopSystems.thatWrote(headings);
        List<Feed> ofSystem = system.feeds(headings, shopCurrency.code());
        fromTable = Set.copyOf(ofSystem);
        for (Feed plain : plainFeeds(headings, system)) {
            // Beside a system's own price, a column "price" was added on purpose, but "List price" is something else.
            if (hasApiName(plain)
                    || plain.column() == Column.ACTIVE
                    || ofSystem.stream().noneMatch(feed -> feed.column() == plain.column())) {
                add(plain);
            }
        }
        ofSystem.forEach(this::add);
    }

    /** Returns the columns that feed a field, the preferred one first. */
    List<Feed> feeds(Column column) {
        return feeds.getOrDefault(column, List.of());
    }

    List<Feed> feeds() {
        return feeds.values().stream().flatMap(List::stream).toList();
    }

    /** Tells whether the merchant has decided about this column, so that no warning needs to ask. */
    boolean isChosen(int index) {
        return chosen.contains(index);
    }

    /** A chosen column takes the place of the others for its field, unless the field takes several. */
    void choose(List<ColumnChoice> choices) {
        List<Feed> before = feeds();
        List<Feed> mapped = new ArrayList<>();
        int line = header.row().line();
        for (ColumnChoice choice : choices) {
            Heading heading = choice.in(headings, line);
            if (!chosen.add(heading.index())) {
                throw ImportErrors.fatal(line, "map names the column " + header.name(heading.index()) + " twice.");
            }
            Column column = choice.column();
            if (column != null) {
                mapped.add(before.stream()
                        .filter(feed -> feed.index() == heading.index()
                                && feed.column().field.equals(column.field))
                        .findFirst()
                        .orElseGet(() -> chosenFeed(heading, column)));
            }
        }
        feeds.clear();
        mapped.forEach(this::add);
        for (Feed feed : before) {
            if (!feed.column().takesSeveral()
                    && mapped.stream().anyMatch(other -> other.column().field.equals(feed.column().field))) {
                chosen.add(feed.index());
            }
            if (!isChosen(feed.index())) {
                add(feed);
            }
        }
    }

    /** Refuses a header that names no products, has two columns for one field, or has prices in another currency. */
    void check(ShopCurrency shopCurrency) {
        int line = header.row().line();
        if (feeds().size() < 2 || (feeds(Column.SKU).isEmpty() && !system.foreign)) {
            throw chosen.isEmpty()
                    ? Header.missing(LAYOUT)
                    : ImportErrors.fatal(line, "map must leave a column for sku, and at least one for another field.");
        }
        ImportErrors errors = new ImportErrors();
        Map<Column, Feed> first = new EnumMap<>(Column.class);
        for (Feed feed : feeds()) {
            // A system's table says which of its columns is preferred.
            boolean competes = !feed.column().takesSeveral() && !fromTable.contains(feed);
            Feed earlier = competes ? first.putIfAbsent(feed.column(), feed) : null;
            if (earlier != null) {
                errors.add(line, header.twoColumnsMessage(earlier.index(), feed.index(), feed.column().field));
            }
            if (!shopCurrency.accepts(feed.currency())) {
                errors.add(
                        line, "The column " + header.name(feed.index()) + " " + shopCurrency.mismatchMessage() + ".");
            }
        }
        errors.refuseIfAny();
    }

    /**
     * Detects a delimiter inside a value without quotes, which moves the later cells one column to the right. Extra
     * blank cells are normally harmless. But in {@code A,19,99,} the price 19,99 has probably been split in two.
     */
    boolean isShifted(Row row) {
        if (header.table().delimiter() != ',' || feeds(Column.PRICE).isEmpty()) {
            return header.isOverrunBy(row);
        }
        int price = feeds(Column.PRICE).get(0).index();
        boolean priceMayHaveSplit = (row.cells().size() > headings.size()
                        || header.row().cell(price + 1).isBlank())
                && row.cell(price).text().matches("\\D*\\d+")
                && row.cell(price + 1).text().matches("\\d.*");
        return priceMayHaveSplit || header.isOverrunBy(row);
    }

    private void add(Feed feed) {
        feeds.computeIfAbsent(feed.column(), column -> new ArrayList<>()).add(feed);
    }

    /** A header is a known system's, or it names the SKU and at least one other column. */
    private static int knownColumns(Row row) {
        List<Heading> headings = Heading.of(row);
        ShopSystem system = ShopSystems.thatWrote(headings);
        List<Feed> plain = plainFeeds(headings, system);
        int known = plain.size() + (int) headings.stream().filter(system::knows).count();
        boolean namesProducts = system.foreign || plain.stream().anyMatch(feed -> feed.column() == Column.SKU);
        return namesProducts && known > 1 ? known : 0;
    }

    private static List<Feed> plainFeeds(List<Heading> headings, ShopSystem system) {
        List<Feed> feeds = new ArrayList<>();
        for (Heading heading : headings) {
            Feed feed = plainFeed(heading);
            if (feed != null && !system.knows(heading)) {
                feeds.add(feed);
            }
        }
        // If a file has both "sku" and "code", then "code" means something else. So does "status" beside "active".
        for (Column column : List.of(Column.SKU, Column.ACTIVE)) {
            Predicate<Feed> rival = feed -> feed.column() == column;
            if (feeds.stream().filter(rival).anyMatch(ProductHeader::hasApiName)) {
                feeds.removeIf(rival.and(feed -> !hasApiName(feed)));
            }
        }
        return feeds;
    }

    private static @Nullable Feed plainFeed(Heading heading) {
        ColumnNames.Match<Column> match = Column.NAMES.match(
                heading.text(), (column, suffix) -> column == Column.PRICE && ShopCurrency.isSign(suffix));
        if (match == null || STOCK_FLAG.matcher(heading.text()).matches()) {
            return null;
        }
        // "Categories" is a list, and "Category" is one name.
        CellSyntax syntax = heading.key().equals(Column.CATEGORIES.field) ? CellSyntax.COMMA_LIST : CellSyntax.AS_IT_IS;
        return new Feed(heading, match.column(), syntax, match.suffix());
    }

    private static Feed chosenFeed(Heading heading, Column column) {
        return new Feed(heading, column, column == Column.CATEGORIES ? CellSyntax.COMMA_LIST : CellSyntax.AS_IT_IS, "");
    }

    private static boolean hasApiName(Feed feed) {
        return feed.heading().key().equalsIgnoreCase(feed.column().field);
    }
}
