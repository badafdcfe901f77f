package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.TextParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads the price and the counts of a row. */
record RowNumbers(NumberParser numbers, ShopCurrency shopCurrency) {
    private static final int LONGEST_CURRENCY = 64;

    /** Returns the price in minor units. */
    @Nullable
    Long price(RowCells cells) {
        String currency = cells.cell(Column.CURRENCY).text();
        if (currency.length() > LONGEST_CURRENCY || !shopCurrency.accepts(currency)) {
            cells.errors.add("A row in " + Cell.quote(currency) + " " + shopCurrency.mismatchMessage() + ".");
        }
        return cells.value(Column.PRICE, cell -> {
            BigDecimal price = numbers.price(cell);
            if (cells.columns.system.hasPricesInMinorUnits()
                    && shopCurrency.digits() > 0
                    && cell.text().chars().allMatch(Character::isDigit)) {
                cells.warnings.add("This kind of file has its prices in cents, so 1200 is read as %s."
                        .formatted(BigDecimal.valueOf(1200, shopCurrency.digits())));
                price = price.movePointLeft(shopCurrency.digits());
            }
            if (cells.columns.system.foreign && price.stripTrailingZeros().scale() > shopCurrency.digits()) {
                cells.warnings.add("The price has more decimals than " + shopCurrency.code() + ", and is rounded.");
                price = price.setScale(shopCurrency.digits(), RoundingMode.HALF_UP);
            }
            return shopCurrency.minorUnits(price);
        });
    }

    @Nullable
    Long stock(RowCells cells) {
        if (!cells.columns.system.foreign) {
            return cells.value(Column.STOCK, cell -> numbers.count(cell, 0));
        }
        Long stock = cells.value(Column.STOCK, cell -> numbers.count(cell, -Bounds.UNITS));
        boolean soldOut = Boolean.FALSE.equals(cells.value(Column.IN_STOCK, TextParser::flag));
        if (stock != null && stock < 0) {
            cells.warnings.add("The stock count is negative, and is read as 0.");
            return 0L;
        }
        if (soldOut && !cells.has(Column.STOCK_DELTA)) {
            if (stock != null && stock > 0) {
                cells.warnings.add("The product has a count, but is marked as out of stock. Its stock is read as 0.");
            }
            return 0L;
        }
        if (stock == null && !cells.has(Column.STOCK_DELTA)) {
            cells.warnings.add("The file has no stock count. A new product starts with 0 units, so enter its stock.");
        }
        return stock;
    }

    @Nullable
    Long stockDelta(RowCells cells) {
        if (cells.has(Column.STOCK) && cells.has(Column.STOCK_DELTA)) {
            cells.errors.add("A row may give stock or stockDelta, not both.");
        }
        return cells.value(Column.STOCK_DELTA, cell -> numbers.count(cell, -Bounds.UNITS));
    }

    @Nullable
    Integer perBuyerLimit(RowCells cells) {
        return cells.value(Column.PER_BUYER_LIMIT, cell -> (int) numbers.count(cell, 1, Bounds.UNITS_PER_BUYER));
    }
}
