package dev.doorbuster.inventory.productfile;

/**
 * A column of a file, and the field that it feeds.
 *
 * @param currency the sign in a heading such as "Price (€)", or an empty string
 */
record Feed(Heading heading, Column column, CellSyntax syntax, String currency) {
    int index() {
        return heading.index();
    }
}
