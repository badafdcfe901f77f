package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One shopper, who knows what the cart must hold. An edit that is not confirmed is sent again before any other. */
final class Shopper {
    private static final String ITEMS = "/api/v1/cart/items";
    private static final byte[] READ_LINE = Connection.requestLine("GET", "/api/v1/cart");
    private static final byte[] READ_END = "\r\n".getBytes(UTF_8);
    private static final int MOST_UNITS = 3;

    record Line(String sku, int quantity, boolean selected) {}

    private record Edit(String method, String path, String headers, String body, Runnable onConfirmation) {}

    final int number;
    final List<Line> lines = new ArrayList<>();

    private final Assortment assortment;
    private final Random random;
    private @Nullable Edit unconfirmed;
    private int adds;

    Shopper(int number, Assortment assortment) {
        this.number = number;
        this.assortment = assortment;
        random = new Random(number);
    }

    boolean inDoubt() {
        return unconfirmed != null;
    }

    void planAdd() {
        String sku = assortment.anySku(random);
        if (lines.stream().anyMatch(line -> line.sku().equals(sku))) {
            planAdd();
            return;
        }
        Line line = new Line(sku, 1 + random.nextInt(MOST_UNITS), true);
        String body = "{\"sku\":\"" + sku + "\",\"quantity\":" + line.quantity() + "}";
        unconfirmed = new Edit("POST", ITEMS, "Idempotency-Key: " + ++adds + "\r\n", body, () -> lines.add(line));
    }

    void planQuantity() {
        Line old = anyLine();
        Line line = new Line(old.sku(), old.quantity() % MOST_UNITS + 1, old.selected());
        planChange(old, line, "{\"quantity\":" + line.quantity() + "}");
    }

    /** Each of the four kinds as often as the others. The cart stays within a line of {@code size}. */
    void planAnyEdit(int size) {
        int kind = random.nextInt(4);
        if (kind == 0) {
            planQuantity();
        } else if (kind == 1) {
            // At most one line is left out, so that pricing does not get easier as the load goes on.
            Line old = lines.stream().filter(line -> !line.selected()).findAny().orElseGet(this::anyLine);
            Line line = new Line(old.sku(), old.quantity(), !old.selected());
            planChange(old, line, "{\"selected\":" + line.selected() + "}");
        } else if (lines.size() == size ? kind == 2 : lines.size() < size) {
            planAdd();
        } else {
            Line old = anyLine();
            unconfirmed = new Edit("DELETE", ITEMS + "/" + old.sku(), "", "", () -> lines.remove(old));
        }
    }

    /** Sends the planned edit, or reads the cart if there is none. */
    void send(Connection connection, byte[] identity, long dueNanos) throws IOException {
        Edit edit = unconfirmed;
        if (edit == null) {
            connection.send(READ_LINE, identity, READ_END, dueNanos);
            return;
        }
        String end = edit.headers() + "Content-Type: application/json\r\nContent-Length: "
                + edit.body().length() + "\r\n\r\n" + edit.body();
        connection.send(Connection.requestLine(edit.method(), edit.path()), identity, end.getBytes(UTF_8), dueNanos);
    }

    void confirm() {
        if (unconfirmed != null) {
            unconfirmed.onConfirmation().run();
            unconfirmed = null;
        }
    }

    private void planChange(Line old, Line line, String body) {
        unconfirmed = new Edit("PATCH", ITEMS + "/" + old.sku(), "", body, () -> lines.set(lines.indexOf(old), line));
    }

    private Line anyLine() {
        return lines.get(random.nextInt(lines.size()));
    }
}
