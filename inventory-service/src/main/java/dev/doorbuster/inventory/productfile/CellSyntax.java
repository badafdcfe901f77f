package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Turns a cell, as a shop system writes it, into the values that a plain file would have. A list has several. */
interface CellSyntax {
    CellSyntax AS_IT_IS = List::of;
    CellSyntax HTML = text(html -> HtmlText.of(html, false));
    /** Programs write the list {@code Hats,Summer}. People write {@code Tea, coffee} and {@code 1,000 pieces} as one name. */
    CellSyntax COMMA_LIST = list("(?<!\\d),(?!\\s)|,(?![\\s\\d])");

    /** Returns the cell's values. It throws an {@code InvalidCell} if the cell is not written in this syntax. */
    List<Cell> read(Cell cell);

    /** Applies the next syntax to each value of this one. */
    default CellSyntax then(CellSyntax next) {
        return cell ->
                read(cell).stream().flatMap(value -> next.read(value).stream()).toList();
    }

    static CellSyntax text(UnaryOperator<String> change) {
        return cell -> {
            String changed = change.apply(cell.text());
            return List.of(changed.equals(cell.text()) ? cell : Cell.of(changed));
        };
    }

    static CellSyntax replacing(String regex, String replacement) {
        Pattern pattern = Pattern.compile(regex);
        return text(text -> pattern.matcher(text).replaceAll(replacement));
    }

    /** Reads each of the words, which bars separate, as the given value. */
    static CellSyntax meaning(String value, String words) {
        return replacing("(?i)^(?:" + words + ")$", value);
    }

    /** For a column that can only hide a product. Any other word says nothing. */
    static CellSyntax hiddenIf(String words) {
        Pattern hiding = Pattern.compile("(?i)" + words);
        return text(text -> hiding.matcher(text).matches() ? "no" : "");
    }

    static CellSyntax list(String separatorRegex) {
        Pattern separator = Pattern.compile(separatorRegex);
        return cell -> separator.matcher(cell.text()).find()
                ? separator.splitAsStream(cell.text()).map(Cell::of).toList()
                : List.of(cell);
    }
}
