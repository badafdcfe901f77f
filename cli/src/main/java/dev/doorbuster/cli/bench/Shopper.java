package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One shopper, who knows what the cart must hold. An edit that is not confirmed is sent again before any other. */
final class Shopper {
    static final Call READ_CART = Call.get(Step.ADMIN, "/api/v1/cart");

    private static final String ITEMS = "/api/v1/cart/items";
    private static final Request READ = Request.of(READ_CART, 200, "");
    private static final int MOST_UNITS = 3;

    record Line(String sku, int quantity, boolean selected) {}

    private record Edit(Call call, Runnable onConfirmation) {}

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
        adds++;
        Call add = Call.post(Step.ADMIN, ITEMS).key(Integer.toString(adds));
        unconfirmed = new Edit(add.json(Map.of("sku", sku, "quantity", line.quantity())), () -> lines.add(line));
    }

    void planQuantity() {
        Line old = anyLine();
        Line line = new Line(old.sku(), old.quantity() % MOST_UNITS + 1, old.selected());
        planChange(old, line, Map.of("quantity", line.quantity()));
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
            planChange(old, line, Map.of("selected", line.selected()));
        } else if (lines.size() == size ? kind == 2 : lines.size() < size) {
            planAdd();
        } else {
            Line old = anyLine();
            unconfirmed = new Edit(onLine("DELETE", old), () -> lines.remove(old));
        }
    }

    /** The planned edit, or a read of the cart if there is none. */
    Request nextRequest() {
        return unconfirmed == null ? READ : Request.of(unconfirmed.call(), 200, "");
    }

    /** Fails unless the cart holds exactly what this shopper has sent. */
    void check(JsonNode cart) {
        List<Line> held = cart.required("lines")
                .valueStream()
                .map(line -> new Line(
                        line.required("sku").asString(),
                        line.required("quantity").asInt(),
                        line.required("selected").asBoolean()))
                .toList();
        if (held.size() != lines.size() || !held.containsAll(lines)) {
            throw new Failure("a cart holds %s, but its shopper sent %s".formatted(held, lines));
        }
    }

    void confirm() {
        if (unconfirmed != null) {
            unconfirmed.onConfirmation().run();
            unconfirmed = null;
        }
    }

    private void planChange(Line old, Line line, Map<String, ?> fields) {
        unconfirmed = new Edit(onLine("PATCH", old).json(fields), () -> lines.set(lines.indexOf(old), line));
    }

    private static Call onLine(String method, Line line) {
        return new Call(Step.ADMIN, method, ITEMS + "/" + line.sku(), Map.of(), null);
    }

    private Line anyLine() {
        return lines.get(random.nextInt(lines.size()));
    }
}
