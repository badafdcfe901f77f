package dev.doorbuster.inventory.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.util.Base64;

/**
 * A place in a sorted list. A cursor holds the last place of a page, so products that come or go never shift the next one.
 * The title is empty unless the list is sorted by it.
 */
record Position(boolean exactSku, long price, String title, long seq) implements ProductSort.Sortable {
    /** In the default order it is a bare number, like the cursor of every other list. */
    String cursor(ProductSort sort) {
        if (sort == ProductSort.NEWEST && !exactSku) {
            return Long.toString(seq);
        }
        String fields = sort.name() + " " + seq + " " + price + " " + title;
        return Base64.getUrlEncoder().withoutPadding().encodeToString(fields.getBytes(UTF_8));
    }

    static Position ofCursor(String cursor, ProductSort sort) {
        try {
            if (sort == ProductSort.NEWEST && cursor.matches("\\d{1,18}")) {
                return new Position(false, 0, "", Long.parseLong(cursor));
            }
            String[] fields = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(" ", 4);
            if (fields.length < 4 || !fields[0].equals(sort.name())) {
                throw foreignCursor();
            }
            return new Position(
                    sort == ProductSort.NEWEST, Long.parseLong(fields[2]), fields[3], Long.parseLong(fields[1]));
        } catch (IllegalArgumentException unreadable) {
            throw foreignCursor();
        }
    }

    private static ProblemException foreignCursor() {
        return Problem.invalid("cursor must be the nextCursor of an earlier page with the same sort")
                .raise();
    }
}
