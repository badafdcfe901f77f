package dev.doorbuster.inventory.importing;

/** Says why a cell is refused. Its message completes a sentence: {@code price "abc"} + {@code is not a number}. */
final class InvalidCell extends RuntimeException {
    InvalidCell(String reason) {
        super(reason, null, false, false);
    }
}
