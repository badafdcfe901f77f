package dev.doorbuster.inventory.importing;

/** Says why a cell is refused. Its message completes a sentence: {@code price "abc"} + {@code is not a number}. */
public final class InvalidCell extends RuntimeException {
    public InvalidCell(String reason) {
        super(reason, null, false, false);
    }

    public String about(String field, Cell cell) {
        return field + " " + Cell.quote(cell.text()) + " " + getMessage() + ".";
    }
}
